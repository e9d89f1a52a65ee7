"""The numbers. Nothing here knows about files, figures or notebooks; `rocauc_helpers` exports the public names."""
