import pytest

from tests.support import triage
from tests.support.deployment import ROLES


@pytest.fixture
def shop(bot):
    roles = ROLES | {"cashier": "write"}
    bot.repository = bot.github.add_repository("acme/shop", triage.FILES, roles=roles)
    for name in ("Bug", "plan: approved"):
        bot.github.add_label(bot.repository, name)
    bot.issue = bot.new_issue(triage.TITLE, triage.BODY)
    bot.issue.assignees.append(bot.github.user("owner"))
    return bot
