"""A model on KServe's real Python server, in the place of a user's MKML server image."""

import os
from pathlib import Path
from typing import Any

import kserve


class ProfileEcho(kserve.Model):  # type: ignore[misc]
    """Replies with the converter's profile and the prompt's length, which shows that both arrived."""

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name)
        self.profile = (folder / "profile").read_text().strip()
        self.ready = (folder / "model.tensors").stat().st_size > 0

    def predict(self, payload: dict[str, Any], headers: dict[str, str] | None = None) -> dict[str, Any]:
        return {"predictions": [self.candidates(instance) for instance in payload["instances"]]}

    def candidates(self, instance: dict[str, Any]) -> list[str]:
        return [f"Profile {self.profile} read {len(instance['prompt'])} characters.\nUser:"] * int(instance.get("n", 1))


if __name__ == "__main__":
    kserve.ModelServer().start([ProfileEcho(os.environ["MODEL_NAME"], Path(os.environ["MODEL_DIR"]))])
