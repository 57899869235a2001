from allauth.account.forms import EmailAwarePasswordResetTokenGenerator


class ResetTokenGenerator(EmailAwarePasswordResetTokenGenerator):
    # Version 0.1 could mail a link to an address that was not confirmed. Another salt refuses its links.
    key_salt = "accounts.reset_tokens"
