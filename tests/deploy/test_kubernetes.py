import httpx
import kubernetes_validate
import pytest
import yaml

from tests.support.processes import ROOT

FOLDER = ROOT / "deploy" / "kubernetes"
LISTED = yaml.safe_load((FOLDER / "kustomization.yaml").read_text())["resources"]
OBJECTS = [each for name in (*LISTED, "migrate.yaml") for each in yaml.safe_load_all((FOLDER / name).read_text())]


def of_kind(kind):
    return [each for each in OBJECTS if each["kind"] == kind]


def validate(manifest):
    kubernetes_validate.validate(manifest, kubernetes_validate.utils.latest_version(), strict=True)


def test_every_manifest_fits_the_schema_of_kubernetes():
    assert {path.name for path in FOLDER.iterdir()} == {*LISTED, "migrate.yaml", "kustomization.yaml"}
    for manifest in OBJECTS:
        validate(manifest)
    misspelt = yaml.safe_load(yaml.dump(of_kind("Deployment")[0]).replace("livenessProbe", "livelinessProbe"))
    with pytest.raises(kubernetes_validate.ValidationError):
        validate(misspelt)


def test_budgets_services_and_autoscalers_each_find_their_pods():
    pods = {each["metadata"]["name"]: each["spec"]["template"]["metadata"]["labels"] for each in of_kind("Deployment")}
    assert [budget["spec"]["selector"]["matchLabels"] for budget in of_kind("PodDisruptionBudget")] == [*pods.values()]
    assert all(service["spec"]["selector"] in pods.values() for service in of_kind("Service"))
    assert all(scaler["spec"]["scaleTargetRef"]["name"] in pods for scaler in of_kind("HorizontalPodAutoscaler"))


@pytest.mark.parametrize("deployment", of_kind("Deployment"), ids=lambda each: each["metadata"]["name"])
def test_each_container_starts_with_its_arguments_and_answers_its_probes(deployment, serve):
    [container] = deployment["spec"]["template"]["spec"]["containers"]
    assert container["args"][0] == "serve"
    server = serve(*container["args"][1:], METRICS_TOKEN="the-token-of-the-scraper")
    for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
        assert httpx.get(server.url + container[probe]["httpGet"]["path"]).status_code == 200
