# Countries, and the cities that name a time zone, come from Unicode's CLDR. These add to them.

# Other names for a country, by its ISO code. "US" counts only in capitals, or after "the".
countries:
  US: usa, u s, u s a, america, the states, the us
  GB: uk, u k, britain, great britain
  IE: republic of ireland, eire, roi
  NL: holland
  AE: uae, emirates
  NZ: nz
  CZ: czech republic
  KR: korea
  HK: hong kong

# Places within a country or within another place. `a: b, c` lies in the key, and holds b and c.
within:
  US:
    alaska: anchorage
    hawaii: honolulu, maui, oahu
    california: los angeles, san francisco, san diego
    texas: houston, dallas, austin
    florida: miami, orlando, tampa
    new york: nyc, brooklyn, manhattan
    "": >-
      alabama, arizona, arkansas, colorado, connecticut, delaware, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana,
      maine, maryland, massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada, new hampshire,
      new jersey, new mexico, north carolina, north dakota, ohio, oklahoma, oregon, pennsylvania, rhode island, south carolina,
      south dakota, tennessee, utah, vermont, virginia, washington, west virginia, wisconsin, wyoming, boston, seattle, atlanta,
      philadelphia, portland, las vegas, nashville
  GB:
    england: london, manchester, birmingham, liverpool, leeds, bristol, newcastle, sheffield, cornwall, devon, yorkshire
    scotland: edinburgh, glasgow, aberdeen, dundee
    wales: cardiff, swansea
    northern ireland: belfast, derry
    highlands: inverness, skye, orkney, shetland, hebrides, scottish islands, scottish isles
    channel islands: jersey, guernsey
    "": isle of wight, isle of man, isles of scilly
  CA:
    "": ontario, quebec, british columbia, alberta, manitoba, saskatchewan, nova scotia, new brunswick, newfoundland, yukon, nunavut, montreal, ottawa, calgary
  AU:
    tasmania: hobart, launceston
    western australia: perth
    new south wales: sydney, nsw
    queensland: brisbane, cairns, gold coast
    south australia: adelaide
    northern territory: darwin
    "": canberra
  NZ: {"": "wellington, christchurch"}
  IE: {"": "galway, limerick"}
  DE: {"": "munich, hamburg, frankfurt, cologne"}
  FR: {"": "lyon, marseille, corsica"}
  ES: {"": "barcelona, valencia, mallorca, tenerife"}
  IT: {"": "milan, naples, sicily"}
  CH: {"": geneva}
  IN: {"": "delhi, mumbai, bangalore"}
  CN: {"": beijing}
  AE: {"": abu dhabi}
  ZA: {"": cape town}

# Groups of countries. Europe, Asia and Africa follow the time zones.
regions:
  eu, european union: AT BE BG HR CY CZ DK EE FI FR DE GR HU IE IT LV LT LU MT NL PL PT RO SK SI ES SE
  scandinavia, nordics: DK NO SE FI IS
  north america: US CA MX
  south america, latin america: AR BO BR CL CO EC PY PE UY VE
  middle east: AE BH IL JO KW LB OM QA SA
  oceania, australasia: AU NZ FJ

# Names that are more often something else, unless "to", "in" or "from" comes before them.
ambiguous: oral, adelaide, florida, montana, virginia, wellington, brazil, turkey, china, jersey, chile, jordan, chad, georgia, guinea, panama, phoenix, cologne, austin, devon, skye, sofia, bermuda, oman, lima, cayenne, maui, derry

# How a passage speaks of all the countries that it does not name.
elsewhere: >-
  other countr|any other|rest of (?:the )?world|worldwide|everywhere else|anywhere else|elsewhere|(?:isn.t|not) listed|countr\w+ not|(?:not|n.t|unable)[^.]{0,40} outside|(?:ship|deliver|post)\w* (?:only (?:to|within)|(?:to|within) [\w .,]{2,40} only)|only (?:ship|deliver|post)\w* (?:to|within)|(?:not|n.t) (?:\w+ )?(?:ship|deliver|post)\w* (?:internationally|abroad|overseas)
