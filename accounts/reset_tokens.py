from allauth.account.forms import EmailAwarePasswordResetTokenGenerator


class ResetTokenGenerator(EmailAwarePasswordResetTokenGenerator):
    # With a salt of its own, it refuses any link that was made without the check for a confirmed address.
    key_salt = "accounts.reset_tokens.confirmed"
