"""The `tilewright` command: arguments and printing, on top of the public API."""


def main(args: list[str] | None = None) -> None:
    """Run the command line. Bad input exits with status 2."""
    try:
        from solver._cli.group import run  # here, so that Ctrl-C is quiet while it loads

        run(args)
    except KeyboardInterrupt:
        raise SystemExit(130) from None
