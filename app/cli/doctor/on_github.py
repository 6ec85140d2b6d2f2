"""The App as GitHub has it, against `app.yml` and the settings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from app.cli.deliveries.decision import why_missed
from app.cli.doctor.finding import Finding, failed, ok, skipped, warning
from app.config.server_settings import ServerSettings
from app.domain.github import NotFound
from app.github import registration
from app.github.app import GitHubApp
from app.github.deliveries import Delivery, DeliveryLog
from app.github.registration import WEBHOOK_PATH, AppManifest, installation_page

LARGEST_DRIFT_SECONDS = 60
RECENT = timedelta(hours=24)
MOST_NAMED = 10
_LEVELS = {"read": 1, "write": 2, "admin": 3}
_PERMISSIONS_PAGE = "under Permissions & events in the App's settings"


@dataclass(frozen=True)
class OnGitHub:
    github: GitHubApp
    app: Mapping[str, Any]
    manifest: AppManifest
    server: ServerSettings | None
    """None where those settings are not valid."""
    relay: str | None

    async def clock(self) -> list[Finding]:
        drift = self.github.clock.offset
        if abs(drift) <= LARGEST_DRIFT_SECONDS:
            return [ok(f"Within {LARGEST_DRIFT_SECONDS} s of GitHub's.")]
        side = "behind" if drift > 0 else "ahead of"
        mend = "Switch on time synchronization, as with `timedatectl set-ntp true`."
        return [failed(f"This machine is {abs(drift):.0f} s {side} GitHub.", mend)]

    async def permissions(self) -> list[Finding]:
        held, needed = self.app.get("permissions", {}), self.manifest.default_permissions
        findings = []
        if lacking := _beyond(needed, held):
            mend = f"Add that {_PERMISSIONS_PAGE}. Each installation must then accept it."
            findings.append(failed(f"The App lacks {_listed(lacking)}.", mend))
        if extra := _beyond(held, needed):
            judge = warning if set(extra.values()) == {"read"} else failed
            detail = f"The App has {_listed(extra)}, which is more than Groundplan needs."
            findings.append(judge(detail, f"Lower that {_PERMISSIONS_PAGE}."))
        return findings or [ok(f"As in app.yml: {_listed(needed)}.")]

    async def events(self) -> list[Finding]:
        held, needed = set(self.app.get("events", ())), set(self.manifest.default_events)
        if lacking := ", ".join(sorted(needed - held)):
            return [failed(f"The App does not get {lacking}.", f"Tick that {_PERMISSIONS_PAGE}.")]
        if extra := ", ".join(sorted(held - needed)):
            detail = f"The App also gets {extra}, which Groundplan ignores."
            return [warning(detail, f"Untick that {_PERMISSIONS_PAGE}.")]
        return [ok(f"As in app.yml: {', '.join(sorted(needed))}.")]

    async def webhook(self) -> list[Finding]:
        config = await registration.webhook_config(self.github.as_app)
        if config is None:
            mend = "In the App's settings, make the webhook active, and give it URL/webhook."
            return [failed("The App has no webhook.", mend)]
        return list(self._webhook_faults(config)) or [ok(f"{config['url']}, with a secret.")]

    async def installations(self) -> list[Finding]:
        installations = await registration.installations(self.github.as_app)
        if not installations:
            page = installation_page(self.app["html_url"])
            return [failed("The App is installed nowhere.", f"Install it at {page}")]
        names = [_account(each) for each in installations]
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        faults = [fault for each in installations if (fault := self._installation_fault(each))]
        if self.server and not any(self.server.serves(name) for name in names):
            mend = "Add an account that has installed it to GROUNDPLAN_ORGANIZATIONS."
            faults.append(failed("No installation is served.", mend))
        return faults or [ok(f"On {', '.join(names[:MOST_NAMED])}{more}.")]

    async def deliveries(self) -> list[Finding]:
        log = DeliveryLog(self.github.as_app, RECENT)
        try:
            await log.refresh()
        except NotFound:
            return [skipped("It needs a webhook.")]
        deliveries = log.deliveries()
        findings = [_missed(deliveries)]
        if log.cut_short:
            findings.append(warning(log.cut_short, "Older failures may have gone unseen."))
        return findings

    def _webhook_faults(self, config: Mapping[str, Any]) -> Iterator[Finding]:
        url, public = config["url"], self.server and self.server.url
        expected = self.relay or (public and public + WEBHOOK_PATH)
        if not (url == expected if expected else url.endswith(WEBHOOK_PATH)):
            yield failed(
                f"GitHub sends to {url}, not to {expected or 'an address that ends in /webhook'}.",
                "Correct the webhook's URL in the App's settings, or GROUNDPLAN_URL. If that is a "
                "relay, name it with --webhook-url.",
            )
        if not config.get("secret"):
            mend = "Copy GITHUB_WEBHOOK_SECRET to the webhook's secret in the App's settings."
            yield failed("The webhook has no secret, so every delivery is refused.", mend)
        if str(config.get("insecure_ssl")) == "1":
            mend = "Enable SSL verification in the App's settings."
            yield warning("GitHub does not verify the server's certificate.", mend)

    def _installation_fault(self, installation: Mapping[str, Any]) -> Finding | None:
        account, page = _account(installation), installation.get("html_url")
        if self.server and not self.server.serves(account):
            mend = "Add it to GROUNDPLAN_ORGANIZATIONS, or have it uninstall the App."
            return warning(f"{account} has installed the App, but is not served.", mend)
        if installation.get("suspended_at"):
            return failed(f"The installation on {account} is suspended.", f"Unsuspend it at {page}")
        if lacking := _beyond(self._acceptable(installation), installation["permissions"]):
            mend = f"An owner of {account} must accept the new permissions at {page}"
            return failed(f"{account} has not accepted {_listed(lacking)}.", mend)
        return None

    def _acceptable(self, installation: Mapping[str, Any]) -> dict[str, str]:
        """What is needed, and the App does ask for. A person's account has no members."""
        needed = self.manifest.default_permissions
        excused = set(_beyond(needed, self.app.get("permissions", {})))
        if installation.get("target_type") == "User":
            excused.add("members")
        return {name: level for name, level in needed.items() if name not in excused}


def _missed(deliveries: list[Delivery]) -> Finding:
    missed = [each for each in deliveries if not each.received]
    if not missed:
        arrived = f"All {len(deliveries)} arrived" if deliveries else "There were none"
        return ok(f"{arrived} in the last 24 hours.")
    comments = [each for each in missed if each.is_new_comment]
    latest = max((each.latest for each in comments or missed), key=lambda a: a.delivered_at)
    cause = why_missed(latest)
    if comments:
        mend = "Mend that, then run `groundplan deliveries redeliver --failed --since 1d`."
        return failed(f"Comments missed in the last 24 hours: {len(comments)}. {cause}", mend)
    detail = f"Deliveries missed in the last 24 hours: {len(missed)}, but no new comment. {cause}"
    return warning(detail, "That is usual for those sent during setup, before the server ran.")


def _beyond(these: Mapping[str, str], those: Mapping[str, str]) -> dict[str, str]:
    return {
        name: level
        for name, level in these.items()
        if _LEVELS.get(level, 0) > _LEVELS.get(those.get(name, ""), 0)
    }


def _listed(permissions: Mapping[str, str]) -> str:
    return ", ".join(f"{name}: {level}" for name, level in permissions.items())


def _account(installation: Mapping[str, Any]) -> str:
    account = installation.get("account") or {}
    return str(account.get("login") or account.get("slug") or installation["id"])
