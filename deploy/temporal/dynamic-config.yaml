# Temporal's dynamic configuration. Sutler needs only the defaults.
{}
