(define (problem round)
  (:domain post)
  (:objects hall office archive vault - room letter box - parcel)
  (:init
    (in hall) (hands-free) (locked vault) (lies letter hall) (lies box hall)
    (door hall office) (door office hall) (door office archive) (door archive office)
    (door hall vault) (door vault hall) (door vault archive) (door archive vault))
  (:goal (and (lies letter office) (lies box archive))))
