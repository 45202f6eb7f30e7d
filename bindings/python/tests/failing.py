"""An object that fails partway through its reading."""


class FailsLate(dict):
    """A mapping that raises once it has been looked into a number of times, with all within it."""

    def __init__(self, source, budget):
        super().__init__(source)
        self.budget = budget

    def items(self):
        next(self.budget)
        return [(key, self.within(value)) for key, value in super().items()]

    def within(self, value):
        if isinstance(value, list):
            return [self.within(item) for item in value]
        return FailsLate(value, self.budget) if isinstance(value, dict) else value
