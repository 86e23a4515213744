(define (domain crafter))
