"""What runs in the browser, under Pyodide: the site's own services, on models that are never saved."""
