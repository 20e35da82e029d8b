"""Ten rows of a hand file at the size limit, beside ten rows of a file that has no more."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from processes import ROOT, Process
from served import slow_model

from points24.files import MAX_MEGABYTES

RUNS = 5
FORMS = {  # the beginning, a row, and the end
    "Plain lines": ("", "3 3 8 8\n", ""),
    "CSV": ("Rank,题目,Solved rate\n", "1,3 3 8 8,20%\n", ""),
    "JSON lines": ("", '{"nums": [3, 3, 8, 8], "target": 24}\n', ""),
    "A JSON list": ("[", "[3, 3, 8, 8], ", "[1, 2, 3, 4]]"),
}


def grade_ten_rows(file: Path, address: str) -> list[float]:
    """Give the median seconds and megabytes."""
    options = ["--base_url", address, "--hands_file", str(file), "--rows", "1-10", "--jobs", "judging"]
    runs = []
    for _ in range(RUNS):
        started = time.perf_counter()
        grading = Process(file.parent, str(ROOT / "points24/grade24.py"), *options)
        if b"10 hands" not in grading.output.read():
            sys.exit("The ten rows were not graded.")
        runs.append((time.perf_counter() - started, grading.finish()))
    return [statistics.median(figures) for figures in zip(*runs, strict=True)]


def write(file: Path, form: tuple[str, str, str], rows: int) -> Path:
    """Write the file a row at a time, as a child's peak memory begins at that of this process."""
    with file.open("w", encoding="utf-8") as lines:
        lines.write(form[0])
        lines.writelines(form[1] for _ in range(rows))
        lines.write(form[2])
    return file


def main() -> None:
    is_over = False
    with tempfile.TemporaryDirectory() as folder, slow_model(0) as address:
        file = Path(folder, "hands")
        start, _ = grade_ten_rows(write(file, FORMS["Plain lines"], 10), address)
        print(f"A file of ten rows: {start:.2f} s")
        for name, form in FORMS.items():
            write(file, form, rows=(MAX_MEGABYTES * 2**20 - 50) // len(form[1]))
            seconds, megabytes = grade_ten_rows(file, address)
            print(f"{name}, {MAX_MEGABYTES} MB: {seconds / start:.2f} times, at {megabytes:.0f} MB")
            is_over |= seconds > 2 * start or megabytes > 200
    if is_over:
        sys.exit("Over the limit: 2 times, and 200 MB.")


if __name__ == "__main__":
    main()
