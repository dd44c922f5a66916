"""The settings, and reading them from `config.toml`."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

from platformdirs import user_pictures_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError, model_validator

from smarttag_core import tags
from smarttag_core.errors import SmarttagError
from smarttag_core.metadata.model import WriteOptions
from smarttag_core.methods import DESCRIBERS, RECOGNISERS

MAX_CONFIG_BYTES = 1 << 20


def _from_home(path: Any) -> Any:
    if path == "":
        raise ValueError("a folder's name is empty")
    return Path.home() / Path(path).expanduser() if isinstance(path, str | Path) else path


def _one_or_more(value: Any) -> Any:
    return [value] if isinstance(value, str | Path) else value


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _method_name(name: str) -> str:
    return name.strip().lower().replace("_", "-").replace("color", "colour")


def _one_level(root: str) -> str:
    if "|" in root or "/" in root or "," in root:
        raise ValueError("must be one level, without |, / or a comma")
    return tags.tidy(root)


Number = BeforeValidator(_not_a_switch)
Folder = Annotated[Path, BeforeValidator(_from_home)]
Patterns = Annotated[tuple[str, ...], BeforeValidator(_one_or_more)]
MethodName = Annotated[str, AfterValidator(_method_name)]


class Settings(BaseModel, frozen=True, extra="forbid"):
    folders: Annotated[tuple[Folder, ...], BeforeValidator(_one_or_more)] = ()
    exclude: Patterns = ()
    ignore_tags: Patterns = ()
    min_confidence: Annotated[float, Number] = Field(default=0.5, gt=0, le=1)
    guess_root: Annotated[str, AfterValidator(_one_level)] = "Guessed"
    suggest_only: bool = False
    short_sidecar_name: bool = False
    embed: bool = False
    xdg_tags: bool = False
    describer: MethodName = "dinov2"
    recogniser: MethodName = "evidence"
    model_folder: Folder | None = None
    workers: Annotated[int | None, Number] = Field(default=None, ge=1, le=256)
    backlog_on_battery: bool = False
    poll_seconds: Annotated[float, Number] = Field(default=60, ge=1, le=86400)
    keep_warm_seconds: Annotated[float, Number] = Field(default=60, ge=0, le=86400)

    @model_validator(mode="after")
    def _check_methods(self) -> Self:
        if self.describer not in DESCRIBERS:
            raise ValueError(f"describer: {self.describer!r} is not one of {', '.join(DESCRIBERS)}")
        if self.recogniser not in RECOGNISERS:
            raise ValueError(f"recogniser: {self.recogniser!r} is not one of {', '.join(RECOGNISERS)}")
        local = DESCRIBERS[self.describer].local
        fitting = [name for name, method in RECOGNISERS.items() if method.local == local]
        if self.recogniser not in fitting:
            raise ValueError(
                f"describer {self.describer} does not work with recogniser {self.recogniser}; "
                f"it works with {', '.join(fitting)}"
            )
        return self

    @property
    def default_folders(self) -> tuple[Path, ...]:
        """A pictures folder that is turned off reads as the home folder, which is no library."""
        pictures = user_pictures_path()
        return self.folders or (() if pictures.resolve() == Path.home().resolve() else (pictures,))

    @property
    def required_folders(self) -> tuple[Path, ...]:
        if not self.default_folders:
            raise SmarttagError("you have no pictures folder; name the folder that holds your photos")
        return self.default_folders

    @property
    def describer_identity(self) -> str:
        return f"{self.describer}/{DESCRIBERS[self.describer].version}"

    @property
    def recogniser_identity(self) -> str:
        return f"{self.recogniser}/{RECOGNISERS[self.recogniser].version}"

    @property
    def write_options(self) -> WriteOptions:
        return WriteOptions(self.guess_root, self.short_sidecar_name, self.embed, self.xdg_tags)

    @classmethod
    def load(cls, file: Path) -> Self:
        """The settings in `file`, or the defaults if it does not exist."""
        try:
            return cls.model_validate(_read_table(file))
        except FileNotFoundError:
            return cls()
        except ValidationError as error:
            raise SmarttagError(f"{file}: {_first_complaint(error)}") from None
        except UnicodeDecodeError:
            raise SmarttagError(f"{file}: not UTF-8 text; save it as UTF-8") from None
        except OSError as error:
            raise SmarttagError(f"{file}: {error.strerror}") from None
        except (ValueError, RuntimeError) as error:
            raise SmarttagError(f"{file}: {error}") from None


def setting_name(typed: str) -> str:
    return typed.lower().replace("-", "_").replace("recognizer", "recogniser")


def _read_table(file: Path) -> dict[str, Any]:
    if file.stat().st_size > MAX_CONFIG_BYTES:
        raise ValueError("larger than the limit of 1 MB")
    table: dict[str, Any] = {}
    for typed, value in tomllib.loads(file.read_text("utf-8-sig")).items():
        if table.setdefault(setting_name(typed), value) != value:
            raise ValueError(f"{setting_name(typed)} is set twice")
    return table


def _first_complaint(error: ValidationError) -> str:
    complaint = error.errors()[0]
    message = complaint["msg"].removeprefix("Value error, ")
    if not complaint["loc"]:
        return message
    name = str(complaint["loc"][0])
    if complaint["type"] == "extra_forbidden":
        similar = get_close_matches(name, Settings.model_fields, n=1)
        return f"unknown setting {name}" + (f"; did you mean {similar[0]}?" if similar else "")
    return f"{name} = {complaint['input']!r}: {message}"
