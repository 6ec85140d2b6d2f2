"""Checks that compare the App's registration on GitHub with `app.yml` and the settings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from app.cli.deliveries.details import explain_miss
from app.cli.doctor.result import DoctorResult, failed, ok, skipped, warning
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
class GitHubChecks:
    github: GitHubApp
    app: Mapping[str, Any]
    manifest: AppManifest
    server: ServerSettings | None
    """None if the server's settings are invalid."""
    relay: str | None

    async def clock(self) -> list[DoctorResult]:
        drift = self.github.clock.offset
        if abs(drift) <= LARGEST_DRIFT_SECONDS:
            return [ok(f"Within {LARGEST_DRIFT_SECONDS} s of GitHub's.")]
        side = "behind" if drift > 0 else "ahead of"
        fix = "Switch on time synchronization, as with `timedatectl set-ntp true`."
        return [failed(f"This machine is {abs(drift):.0f} s {side} GitHub.", fix)]

    async def permissions(self) -> list[DoctorResult]:
        actual, needed = self.app.get("permissions", {}), self.manifest.default_permissions
        results = []
        if lacking := _exceeding(needed, actual):
            fix = f"Add that {_PERMISSIONS_PAGE}. Each installation must then accept it."
            results.append(failed(f"The App lacks {_format_permissions(lacking)}.", fix))
        if extra := _exceeding(actual, needed):
            make_result = warning if set(extra.values()) == {"read"} else failed
            detail = (
                f"The App has {_format_permissions(extra)}, which is more than Groundplan needs."
            )
            results.append(make_result(detail, f"Lower that {_PERMISSIONS_PAGE}."))
        return results or [ok(f"As in app.yml: {_format_permissions(needed)}.")]

    async def events(self) -> list[DoctorResult]:
        actual, needed = set(self.app.get("events", ())), set(self.manifest.default_events)
        where = f"{_PERMISSIONS_PAGE}, at {registration.permissions_page(self.app)}"
        results = []
        # Commands work without `issues`, which Apps that an earlier release registered do not have.
        if lacking := ", ".join(sorted(needed - actual - {"issues"})):
            results.append(failed(f"The App does not get {lacking}.", f"Tick that {where}"))
        if "issues" not in actual:
            detail = (
                "The App does not get the `issues` event. So no label starts a draft, and a closed "
                "or renamed issue is not noticed."
            )
            results.append(warning(detail, f"Tick Issues among the events {where}"))
        if extra := ", ".join(sorted(actual - needed)):
            detail = f"The App also gets {extra}, which Groundplan ignores."
            results.append(warning(detail, f"Untick that {where}"))
        return results or [ok(f"As in app.yml: {', '.join(sorted(needed))}.")]

    async def webhook(self) -> list[DoctorResult]:
        config = await registration.webhook_config(self.github.as_app)
        if config is None:
            fix = "In the App's settings, make the webhook active, and give it URL/webhook."
            return [failed("The App has no webhook.", fix)]
        detail = f"{config['url']}, with a secret. Only a delivery shows if it is the right one."
        return list(self._webhook_problems(config)) or [ok(detail)]

    async def installations(self) -> list[DoctorResult]:
        installations = await registration.installations(self.github.as_app)
        if not installations:
            page = installation_page(self.app["html_url"])
            return [failed("The App is installed nowhere.", f"Install it at {page}")]
        names = [account_of(each) for each in installations]
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        problems = [
            problem for each in installations if (problem := self._installation_problem(each))
        ]
        if self.server and not any(self.server.serves(name) for name in names):
            fix = "Add an account that has installed it to GROUNDPLAN_ORGANIZATIONS."
            problems.append(failed("No installation is served.", fix))
        return problems or [ok(f"On {', '.join(names[:MOST_NAMED])}{more}.")]

    async def deliveries(self) -> list[DoctorResult]:
        log = DeliveryLog(self.github.as_app, RECENT)
        try:
            await log.refresh()
        except NotFound:
            return [skipped("It needs a webhook.")]
        deliveries = log.deliveries()
        results = [_check_missed(deliveries)]
        if log.cut_short:
            results.append(warning(log.cut_short, "Older failures may have gone unseen."))
        return results

    def _webhook_problems(self, config: Mapping[str, Any]) -> Iterator[DoctorResult]:
        url, public = config["url"], self.server and self.server.url
        expected = self.relay or (public and public + WEBHOOK_PATH)
        if not (url == expected if expected else url.endswith(WEBHOOK_PATH)):
            yield failed(
                f"GitHub sends to {url}, not to {expected or 'an address that ends in /webhook'}.",
                "Correct the webhook's URL in the App's settings, or GROUNDPLAN_URL. If that is a "
                "relay, name it with --webhook-url.",
            )
        if not config.get("secret"):
            fix = "Copy GITHUB_WEBHOOK_SECRET to the webhook's secret in the App's settings."
            yield failed("The webhook has no secret, so every delivery is refused.", fix)
        if str(config.get("insecure_ssl")) == "1":
            fix = "Enable SSL verification in the App's settings."
            yield warning("GitHub does not verify the server's certificate.", fix)

    def _installation_problem(self, installation: Mapping[str, Any]) -> DoctorResult | None:
        account, page = account_of(installation), installation.get("html_url")
        if self.server and not self.server.serves(account):
            fix = "Add it to GROUNDPLAN_ORGANIZATIONS, or have it uninstall the App."
            return warning(f"{account} has installed the App, but is not served.", fix)
        if installation.get("suspended_at"):
            return failed(f"The installation on {account} is suspended.", f"Unsuspend it at {page}")
        if lacking := _exceeding(
            self._required_permissions(installation), installation["permissions"]
        ):
            fix = f"An owner of {account} must accept the new permissions at {page}"
            return failed(f"{account} has not accepted {_format_permissions(lacking)}.", fix)
        return None

    def _required_permissions(self, installation: Mapping[str, Any]) -> dict[str, str]:
        """The permissions that this installation must have accepted.

        Those that the App itself lacks are reported by another check, and a personal account has no
        `members` permission.
        """
        needed = self.manifest.default_permissions
        excused = set(_exceeding(needed, self.app.get("permissions", {})))
        if installation.get("target_type") == "User":
            excused.add("members")
        return {name: level for name, level in needed.items() if name not in excused}


def _check_missed(deliveries: list[Delivery]) -> DoctorResult:
    missed = [each for each in deliveries if not each.received]
    if not missed:
        arrived = f"All {len(deliveries)} arrived" if deliveries else "There were none"
        return ok(f"{arrived} in the last 24 hours.")
    comments = [each for each in missed if each.is_new_comment]
    latest = max((each.latest for each in comments or missed), key=lambda a: a.delivered_at)
    cause = explain_miss(latest)
    fix = "Fix that, then run `groundplan deliveries redeliver --missed --since 1d`."
    if comments:
        return failed(f"Comments missed in the last 24 hours: {len(comments)}. {cause}", fix)
    detail = f"Deliveries missed in the last 24 hours: {len(missed)}, but no new comment. {cause}"
    if any(each.may_be_command or each.changes_issue for each in missed):
        return warning(detail, fix)
    return warning(detail, "That is usual for those sent during setup, before the server ran.")


def _exceeding(permissions: Mapping[str, str], limits: Mapping[str, str]) -> dict[str, str]:
    return {
        name: level
        for name, level in permissions.items()
        if _LEVELS.get(level, 0) > _LEVELS.get(limits.get(name, ""), 0)
    }


def _format_permissions(permissions: Mapping[str, str]) -> str:
    return ", ".join(f"{name}: {level}" for name, level in permissions.items())


def account_of(installation: Mapping[str, Any]) -> str:
    account = installation.get("account") or {}
    return str(account.get("login") or account.get("slug") or installation["id"])
