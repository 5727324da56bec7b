import sl_config
import sl_engine
import sl_parts


class Clock(sl_parts.Partial):
    """Sets the rate at which `Scene.refresh` lets frames pass. A game sees no real time."""

    def __init__(self, fps: int = 30, max_dt: float = 0.1) -> None:
        self._max_dt = max_dt
        self.set_fps(fps)

    def set_fps(self, fps: int) -> None:
        if not 1 <= fps <= 240:
            raise ValueError("Clock: fps must be from 1 to 240")
        sl_config.FPS = int(fps)
        self._dt = min(1 / fps, self._max_dt)
        # Only a real board has a panel.
        if hasattr(sl_engine, "panel_rate"):
            sl_engine.panel_rate(int(fps))

    def tick(self) -> float:
        """Gives the length of a frame. In a loop that never refreshes, it shows the last scene again."""
        if sl_parts.scene and not sl_parts.refreshed:
            sl_parts.scene.refresh()
        sl_parts.refreshed = False
        return self._dt


def __getattr__(name: str) -> object:
    raise sl_parts.not_offered(__name__, name)
