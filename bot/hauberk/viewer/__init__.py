"""The one exit for secrets. Whatever is shown to anyone has come through a `Viewer`."""
