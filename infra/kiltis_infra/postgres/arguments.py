"""Arguments for a statement that is put together from parts."""


class Arguments(list[object]):
    def __call__(self, value: object) -> str:
        """Add the value, and give its placeholder."""
        self.append(value)
        return f"${len(self)}"
