"""How hard the server tries to get the deliveries that it missed."""

from pydantic import Field
from pydantic_settings import SettingsConfigDict

from app.config.environment import EnvironmentSettings


class CatchUpSettings(EnvironmentSettings):
    model_config = SettingsConfigDict(env_prefix="GROUNDPLAN_CATCH_UP_")

    seconds: float = Field(300, ge=0, le=86_400)
    """Between two looks at GitHub's list. 0 switches catching up off."""
    hours: float = Field(24, gt=0, le=168)
    """The age of the oldest delivery that is still asked for."""
    tries: int = Field(5, ge=1, le=20)
    """Redeliveries of one delivery, whoever asked for them."""
