"""All that talks to GitHub. Only public facts leave this package."""
