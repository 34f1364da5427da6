"""The options of the commands that work out a Place."""

import click

from geo.formulas import TITLES
from web.cli._common import FILE

formula_option = click.option(
    "--formula",
    type=click.Choice(TITLES, case_sensitive=False),
    default="spiral",
    show_default=True,
)
outdoors_option = click.option(
    "--outdoors", is_flag=True, help="Keep the Place out of the plan's buildings."
)
camp_option = click.option("--camp", "plan", type=FILE, metavar="PLAN", help="The camp plan.")
camp_encoding_option = click.option(
    "--camp-encoding", metavar="NAME", help="The plan's encoding, if it is detected wrongly."
)
map_option = click.option(
    "--map", "out", type=FILE, metavar="OUT.html", help="Write a map that needs no internet."
)
