import click


@click.command()
def command() -> None:
    """List the names for --method."""
    from recommender.methods import METHODS

    name_width = max(map(len, METHODS))
    family_width = max(len(method.family) for method in METHODS.values())
    for name, method in METHODS.items():
        click.echo(f"{name:{name_width}}  {method.family:{family_width}}  {method.summary}")
