"""What `throughline doctor` finds in the Slack set-up. It posts nothing."""

from collections.abc import Iterator

from channels.slack import manifest
from channels.slack.api import Declined, Unavailable
from channels.slack.settings import is_group
from channels.slack.workspace import Workspace
from core.health import Finding

REINSTALL = "Paste the output of `throughline slack manifest` into the app's App Manifest page, and reinstall the app."


def findings(workspace: Workspace) -> Iterator[Finding]:
    settings = workspace.settings
    try:
        ours = workspace.api.ask("auth.test")
    except (Declined, Unavailable) as error:
        fix = "Check the network, and that SLACK_BOT_TOKEN is the xoxb- token under OAuth & Permissions."
        yield Finding(subject="Slack token", ok=False, detail=_why(error), fix=fix)
        return
    yield Finding(subject="Slack token", ok=True, detail=f"Signed in to {ours.get('team', 'the workspace')}.")
    if (granted := ours["headers"].get("x-oauth-scopes")) is not None:
        yield _scopes(workspace, granted.replace(",", " ").split())
    yield _channel(workspace)
    yield _people(workspace, "SLACK_APPROVERS", settings.slack_approvers)
    if settings.slack_leads:
        yield _people(workspace, "SLACK_LEADS", settings.slack_leads)
    if settings.slack_app_token:
        yield _socket(workspace)


def _scopes(workspace: Workspace, granted: list[str]) -> Finding:
    settings = workspace.settings
    needed = manifest.scopes(bool(settings.slack_app_token), settings.names_groups)
    missing = [scope for scope in needed if scope not in granted and (workspace.has_model or scope != manifest.TYPING)]
    detail = "Missing: " + ", ".join(f"{scope} (to {manifest.SCOPES[scope]})" for scope in missing) + "."
    if missing == [manifest.TYPING]:
        return Finding(subject="Slack scopes", ok=True, detail=f"{detail} All else works. {REINSTALL}")
    if missing:
        return Finding(subject="Slack scopes", ok=False, detail=detail, fix=REINSTALL)
    return Finding(subject="Slack scopes", ok=True, detail="All that are needed.")


def _channel(workspace: Workspace) -> Finding:
    def fault(detail: str, fix: str) -> Finding:
        return Finding(subject="Slack team channel", ok=False, detail=detail, fix=fix)

    invite = "Set SLACK_TEAM_CHANNEL to the id at the foot of the channel's details, and /invite the app there."
    if not workspace.team_channel:
        return fault("None is set, so no cards are posted.", invite)
    try:
        channel = workspace.api.ask("conversations.info", channel=workspace.team_channel).get("channel", {})
    except (Declined, Unavailable) as error:
        return fault(_why(error), invite)
    name = f"#{channel.get('name', workspace.team_channel)}"
    if channel.get("is_archived"):
        return fault(f"{name} is archived.", "Unarchive it, or name another in SLACK_TEAM_CHANNEL.")
    if channel.get("is_member") is False:
        return fault(f"The app is not in {name}.", "Type /invite in the channel, and add the app.")
    if channel.get("is_ext_shared"):
        return fault(
            f"{name} is shared with another organisation, which can read every card.", "Use a private channel."
        )
    remark = (
        " It is public, so every member of the workspace can read and join it."
        if channel.get("is_private") is False
        else ""
    )
    return Finding(subject="Slack team channel", ok=True, detail=f"The app is in {name}.{remark}")


def _people(workspace: Workspace, setting: str, ids: tuple[str, ...]) -> Finding:
    faults = [] if ids else ["Nobody is named, so nobody can approve in Slack."]
    for one in ids:
        try:
            if is_group(one) and not workspace.people.group(one):
                faults.append(f"{one}: the group is empty.")
            elif not is_group(one) and workspace.api.ask("users.info", user=one).get("user", {}).get("deleted"):
                faults.append(f"{one}: the account is deactivated.")
        except (Declined, Unavailable) as error:
            faults.append(f"{one}: {_why(error)}")
    fix = f"Set {setting} to member ids (in a profile: More, Copy member ID). Groups need a paid plan."
    return Finding(
        subject=setting, ok=not faults, detail=" ".join(faults) or f"{len(ids)} named.", fix=fix if faults else ""
    )


def _socket(workspace: Workspace) -> Finding:
    """This asks for a connection's address without connecting, which would take events from the running server."""
    try:
        workspace.api.ask("apps.connections.open", app_token=workspace.settings.slack_app_token)
    except (Declined, Unavailable) as error:
        fix = "Under Basic Information, make an app-level token (xapp-…) with connections:write for SLACK_APP_TOKEN."
        return Finding(subject="Slack Socket Mode", ok=False, detail=_why(error), fix=fix)
    return Finding(subject="Slack Socket Mode", ok=True, detail="The app-level token works.")


def _why(error: Exception) -> str:
    return f"Slack answered {error}." if isinstance(error, Declined) else f"{error}."
