lockfileBaseUrl: str  # noqa: N816
