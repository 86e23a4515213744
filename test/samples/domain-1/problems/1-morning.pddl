(define (problem morning)
  (:domain courier)
  (:objects hall office cellar - room letter crate - parcel)
  (:init
    (door hall office) (door office hall) (door hall cellar) (door cellar hall)
    (robot-in hall) (hands-free) (lit hall) (parcel-in letter hall) (parcel-in crate cellar))
  (:goal (and (parcel-in letter office) (parcel-in crate hall))))
