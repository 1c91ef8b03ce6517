"""The tasks, by the sort of place at which they are done."""

ROOM_TASKS = ("attack", "search", "rescue", "overhaul", "salvage", "check_extension")
DOOR_TASKS = ("force_door", "open_door", "close_door")
WINDOW_TASKS = ("vent_window", "veis", "exterior_water", "ladder", "master_stream")
AT_NO_ONE_PLACE = (
    "supply", "utilities", "par", "report", "size_up", "rehab", "recycle", "swap_air", "relieve",
    "vent_roof", "stage", "spot", "evacuate", "withdraw", "shut_down", "split", "rejoin",
)  # fmt: skip
"""Words that might name a place cannot change where these are done."""
