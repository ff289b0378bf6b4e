class UserError(Exception):
    """Something the user can put right. The message names the cause and the fix."""


class OrganisationError(UserError):
    """The user that was named is an organisation."""
