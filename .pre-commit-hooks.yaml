- id: kryolens
  name: kryolens
  description: Finds Kryo fallbacks and other late failures of Flink and Spark jobs.
  entry: kryolens check
  language: node
  # A change to one file can put a finding on another, so the whole project is checked, once.
  pass_filenames: false
  files: '(\.(java|scala|py|gradle|groovy|kts?|sbt|toml|ya?ml|conf|config|properties|sh|sql|xml|txt|json)|[Dd]ockerfile(\.[^/]*)?)$'
