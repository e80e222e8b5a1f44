# Everything but migrate.yaml, which is run first. See docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [web.yaml, worker.yaml, listeners.yaml]
images:
  - {name: throughline, newName: registry.example/throughline, newTag: 0.1.0}
