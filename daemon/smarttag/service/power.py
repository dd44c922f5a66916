"""Whether the machine runs on its battery. psutil would take a wireless mouse's battery for the machine's."""

from pathlib import Path

SUPPLIES = Path("/sys/class/power_supply")


def is_on_battery() -> bool:
    own = [supply for supply in SUPPLIES.glob("*") if _attribute(supply, "scope") != "Device"]
    batteries = [supply for supply in own if _attribute(supply, "type") == "Battery"]
    is_plugged_in = any(_attribute(supply, "online") == "1" for supply in own if supply not in batteries)
    return not is_plugged_in and any(_attribute(battery, "status") == "Discharging" for battery in batteries)


def _attribute(supply: Path, name: str) -> str | None:
    try:
        return (supply / name).read_text().strip()
    except OSError:
        return None
