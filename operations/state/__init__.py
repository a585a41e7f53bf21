"""A whole project as `state.json`. `layout` says where everything stands, and docs/state.md describes the format."""
