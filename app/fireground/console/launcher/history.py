"""One trainee's history by skill, the drill that it suggests, and everyone's training hours."""

from pathlib import Path

from PyQt5.QtWidgets import QFileDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from fireground.console.launcher.background import BackgroundCommands
from fireground.console.launcher.tables import Table
from fireground.console.notices import Notice
from fireground.drills.generator.choices import LESSON_WORDS
from fireground.drills.history import RECENT, History, Skill

_HEADINGS = ("Skill", f"Mean of the last {RECENT}", "Times marked", "Latest marks, oldest first")
_MOST_MARKS = 10


class HistoryPanel(QWidget):
    """The right half of the launcher's page for drills."""

    def __init__(self, commands: BackgroundCommands) -> None:
        super().__init__()
        self._commands, self.history = commands, History()
        self.summary, self.table, self.advice = Notice(), Table(), Notice()
        self.follow = QPushButton("Choose the suggested drill")
        self.save = QPushButton("Save training hours…")
        self.save.clicked.connect(lambda: commands.attempt(self._save_hours))
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.addWidget(self.summary)
        column.addWidget(self.table, stretch=1)
        column.addWidget(self.advice)
        column.addLayout(row)
        row.addWidget(self.follow)
        row.addWidget(self.save)

    def show_trainee(self, trainee: str) -> None:
        history, name = self.history, trainee.strip() or "With no name given"
        sessions, suggested = history.of(trainee), history.suggestion(trainee)
        hours, minutes = divmod(round(sum(each.seconds for each in sessions) / 60), 60)
        said = f"{name}. Exercises: {len(sessions)}. Time in command: {hours} h {minutes} min."
        if history.unreadable:
            said += f" Records that cannot be read: {len(history.unreadable)}."
        self.summary.say(said)
        self.table.fill(_HEADINGS, map(_row, history.skills(trainee)))
        lesson = LESSON_WORDS[suggested.lesson].lower()
        self.advice.say(f"{suggested.why} Suggested next: {lesson}, {suggested.difficulty}.")

    def _save_hours(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Save hours", "training-hours.csv", "*.csv")[
            0
        ]:
            self.history.write_hours(Path(name))
            said = [f"The hours of every trainee are in {name}.", *self.history.unreadable.values()]
            self._commands.words.say(" ".join(said), "warning" if said[1:] else "good")


def _row(skill: Skill) -> tuple[object, ...]:
    recent = "Not yet tried" if skill.recent is None else f"{skill.recent:.0f}%"
    marks = ", ".join(f"{mark:.0f}" for mark in skill.marks[-_MOST_MARKS:])
    return (skill.name, recent, len(skill.marks), marks)
