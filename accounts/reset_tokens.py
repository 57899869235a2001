from allauth.account.forms import EmailAwarePasswordResetTokenGenerator


class ResetTokenGenerator(EmailAwarePasswordResetTokenGenerator):
    # Up to version 0.2, a link could go to an address that was not confirmed. Another salt refuses those.
    key_salt = "accounts.reset_tokens.confirmed"
