import commands

from soaking.supervisor import main

commands.exit_with(main)
