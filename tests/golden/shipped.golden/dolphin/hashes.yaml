version: 1
frames:
  0: "863d830eeb9940de"
