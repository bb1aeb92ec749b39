/** A restore must not bring back a token that was revoked. */
export const AUTH_TABLES = ['tokens', 'sign_ins'];
