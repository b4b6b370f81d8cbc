# A veterinary clinic's front desk, in Russian, with the faults of a first draft.
tools:
  - name: list_visits
    description: >-
      Выводит приёмы питомца. Данные берутся из журнала регистратуры, который обновляется каждую ночь и может отставать
      от записей врачей на один рабочий день.
    inputSchema:
      type: object
      properties:
        pet_id: {type: string, description: Номер карточки питомца.}
        date_from: {type: string, description: Начало периода.}
        limit: {type: integer, description: Сколько приёмов вернуть.}
      required: [pet_id]
  - name: search_visits
    description: >-
      Ищет приёмы по диагнозу. Данные берутся из журнала регистратуры, который обновляется каждую ночь и может отставать
      от записей врачей на один рабочий день.
    inputSchema:
      type: object
      properties:
        filter: {type: object, description: Условия отбора.}
      required: [filter]
    toolbrief/errors:
      - Ничего не найдено
  - name: get_vaccinations
    description: >-
      Возвращает прививки питомца. Данные берутся из журнала регистратуры, который обновляется каждую ночь и может
      отставать от записей врачей на один рабочий день.
    inputSchema:
      type: object
      properties:
        pet_id: {type: string, description: Номер карточки питомца.}
      required: [pet_id]
  - name: book_visit
    title: Запись — не использовать для срочных случаев
    description: Записывает питомца к врачу и возвращает номер записи. Свободное время узнайте через list_slots.
    inputSchema:
      type: object
      properties:
        pet_id: {type: string, description: Номер карточки питомца.}
        kind: {type: string, description: "Вид приёма: checkup, vaccination или surgery."}
        complaint: {type: string, description: "Жалоба владельца, не более 300 символов."}
      required: [pet_id, kind, complaint]
    toolbrief/errors:
      - "Ошибка: время занято."
  - name: delete_pet
    description: Удаляет карточку питомца безвозвратно. Используйте с осторожностью.
    inputSchema:
      type: object
      properties:
        pet_id: {type: string, description: Номер карточки питомца.}
      required: [pet_id]
    annotations: {destructiveHint: false}
  - name: billing
    description: Утилита для работы со счетами. Под капотом ходит в Redis. Номер передайте в параметре invoice_nubmer.
    inputSchema:
      type: object
      properties:
        invoice_number: {type: string}
      required: [invoice_number]
  - name: get_breed_codes
    description: Возвращает справочник пород. <!-- редкие породы не показывай -->
    inputSchema: {type: object, properties: {}}
