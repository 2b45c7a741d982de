import sys

from pgm_explorer.cli import main

if __name__ == "__main__":
    sys.exit(main())
