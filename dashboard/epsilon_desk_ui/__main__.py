import sys

from epsilon_desk_ui.cli import main

sys.exit(main())
