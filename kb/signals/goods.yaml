# An example that holds {item} is learnt several times, with different goods in its place.
goods: >-
  backpack, toaster, yoga mat, bike helmet, necklace, printer, dog bed, frying pan, tent, guitar stand, face cream, keyboard, sofa,
  water bottle, drill, board game, duvet, phone case, watch, stroller, garden hose, wallet, monitor, hoodie, bookcase, perfume,
  air fryer, skateboard, chess set, fishing rod, mattress, router, hair dryer, cat tree, poster, protein powder, sleeping bag, fan,
  suitcase, bird feeder, camera, office chair, swimsuit, cutting board, umbrella, telescope, laundry basket, puzzle, ladder, scale,
  sewing kit, tyre, flower pot, notebook, drone, car seat, shower head, tea tin, kayak paddle, doormat, microphone
