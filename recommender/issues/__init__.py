"""Which open issues are worth taking on."""
