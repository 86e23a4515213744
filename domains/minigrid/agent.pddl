(define (domain minigrid))
