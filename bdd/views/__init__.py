"""The pages of features, scenarios and step definitions."""

READ_A_FEATURE = "read_a_feature"
