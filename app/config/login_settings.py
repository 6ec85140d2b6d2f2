"""What the plan pages need in order to log people in through the App."""

from pydantic import Field, SecretStr

from app.config.environment import EnvironmentSettings


class LoginSettings(EnvironmentSettings):
    client_id: str | None = Field(None, validation_alias="GITHUB_CLIENT_ID")
    client_secret: SecretStr | None = Field(None, validation_alias="GITHUB_CLIENT_SECRET")
