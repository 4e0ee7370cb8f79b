"""From events and state to text and pictures. All that comes here has been through a viewer."""
