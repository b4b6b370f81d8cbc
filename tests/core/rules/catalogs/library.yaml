# A public library's tools, written with care. No rule should report anything here.
tools:
  - name: search_books
    description: >-
      Search the library's books by title, author or subject. Returns up to 20 matches, each with its ISBN, title and
      author. For the copies of a book whose ISBN you know, use get_book.
    inputSchema:
      type: object
      properties:
        words: {type: string, description: 'Words to look for, e.g. "polar expeditions".'}
        audience:
          type: string
          enum: [children, teenagers, adults]
          description: Whom the books are written for. If omitted, all books are searched.
      required: [words]
    annotations: {readOnlyHint: true}
  - name: get_book
    description: >-
      Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN,
      use search_books.
    inputSchema:
      type: object
      properties:
        isbn: {type: string, description: "The 13-digit ISBN without hyphens, e.g. 9780000000002."}
      required: [isbn]
    annotations: {readOnlyHint: true}
    toolbrief/errors:
      - "Error: no book has this ISBN. Find the right one with search_books."
  - name: list_loans
    description: List the loans on a reader's card. Returns each loan's id, title and due date, the soonest first.
    inputSchema:
      type: object
      properties:
        card: {type: string, description: "The number on the reader's card, e.g. R-20417."}
        limit: {type: integer, minimum: 1, maximum: 50, default: 20, description: How many loans to return. Defaults to 20.}
      required: [card]
    annotations: {readOnlyHint: true}
  - name: renew_loan
    description: >-
      Extend a loan by three weeks. Returns the new due date. Do not use it for an overdue loan, which must be brought
      back to a branch.
    inputSchema:
      type: object
      properties:
        loan_id: {type: string, description: "The loan's id, from list_loans."}
      required: [loan_id]
  - name: place_hold
    description: >-
      Reserve the next free copy of a book for a reader. Returns the hold's id and its place in the queue. Do not use it
      to keep a borrowed book longer; use renew_loan. To withdraw a hold, use cancel_hold.
    inputSchema:
      type: object
      properties:
        card: {type: string, description: "The number on the reader's card, e.g. R-20417."}
        isbn: {type: string, description: "The book's ISBN, from search_books."}
        branch: {type: string, enum: [central, harbour, hillside], description: Where the reader will collect the book.}
      required: [card, isbn, branch]
  - name: cancel_hold
    description: >-
      Withdraw a reader's hold, which loses its place in the queue. Returns the title that was on hold. Do not use it
      for a book that is already on loan.
    inputSchema:
      type: object
      properties:
        hold_id: {type: string, description: The id that place_hold returned.}
      required: [hold_id]
    annotations: {destructiveHint: true}
