"""`python -m solver` is the `tilewright` command."""

from solver._cli import main

if __name__ == "__main__":
    main()
