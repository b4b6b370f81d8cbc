"""The offline trial as a whole process, on 200 public requests and 443 tools."""

import statistics

from tests.benchmarks.measuring import whole_process
from tests.corpus.shared import SHARED
from tests.support.server import COMMAND

if __name__ == "__main__":
    command = [*COMMAND, "trial", SHARED / "choice" / "catalog.json", SHARED / "choice" / "requests.json"]
    print(f"Median of 5 runs: {statistics.median([whole_process(command)[0] for _ in range(6)][1:]):.2f} s")
