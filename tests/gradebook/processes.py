"""Running a command in a process of its own, which can be killed, starved of disk or denied rights."""

import multiprocessing

# Forked, so that each of hundreds of children need not import the program again.
context = multiprocessing.get_context("fork")


class Child:
    def __init__(self, action):
        self._reading, writing = context.Pipe(duplex=False)
        self.process = context.Process(target=lambda: writing.send(action()))
        self.process.start()
        writing.close()

    def result(self):
        """Raises EOFError if it died first."""
        try:
            assert self._reading.poll(60)
            return self._reading.recv()
        finally:
            self.process.kill()
            self.process.join()
            self._reading.close()
