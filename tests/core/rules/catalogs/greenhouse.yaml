# A greenhouse controller whose descriptions are its functions' docstrings. Most faults are in the prose.
tools:
  - name: sensor_helper
    description: A utility for various sensor operations.
    inputSchema:
      type: object
      properties:
        sensor_id: {type: string, title: Sensor Id}
        action: {type: string, description: "What to do: read, reset or calibrate."}
      required: [sensor_id, action]
  - name: list_readings
    description: List a bed's sensor readings. Set `max_rows` to get fewer.
    inputSchema:
      type: object
      properties:
        bed: {type: string, description: "The bed's label, e.g. B4."}
        start_date: {type: string, description: Start of the period.}
        limit: {type: integer, default: 100, description: "How many readings to return, 1-500."}
      required: [bed]
  - name: search_readings
    description: Search sensor readings across beds. This is an expensive operation, use sparingly.
    inputSchema:
      type: object
      properties:
        query: {type: string, description: A query in PromQL syntax.}
      required: [query]
  - name: start_watering
    title: Start watering (never while the tank is refilling)
    description: |
      Open a bed's valve. Returns the litres left in the tank. To end early, call stop_water.

      Raises:
          ValveError: if the relay does not answer
    inputSchema:
      type: object
      properties:
        bed: {type: string, description: "The bed's label, e.g. B4."}
        duration: {type: integer, description: How long to water.}
      required: [bed, duration]
    toolbrief/errors:
      - "KeyError: 'bed'"
      - "The tank is refilling. Try again in ten minutes."
  - name: stop_watering
    description: "Close a bed's valve. Returns the litres used. TODO: handle the old relay boards."
    inputSchema:
      type: object
      properties:
        bed: {type: string, description: "The bed's label, e.g. B4."}
      required: [bed]
  - name: delete_schedule
    description: Delete a bed's watering schedule for good.
    inputSchema:
      type: object
      properties:
        bed: {type: string, description: "The bed's label, e.g. B4."}
      required: [bed]
    annotations: {readOnlyHint: true}
    toolbrief/errors:
      - "No results found."
      - "Error: wrong bed."
  - name: get_planting_guide
    description: Get the planting guide as Markdown.
    inputSchema: {type: object, properties: {}}
  - name: open_vent
    description: Open the given roof vent. Returns its angle in degrees.
    inputSchema: {type: object, properties: {}}
  - name: run_fan
    description: Run the fan. Returns the humidity in percent.
    inputSchema:
      type: object
      properties:
        run_time: {type: integer, description: How long to run in seconds., minimum: 60, maximum: 5}
  - name: switch_on_lamps
    description: Switch the lamps on. Returns the power drawn in watts.
    inputSchema:
      type: object
      properties:
        run_time: {type: integer, description: How long to shine in hours.}
