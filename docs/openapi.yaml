openapi: 3.1.0
info:
  title: Paddock
  version: "1"
  description: >-
    Served by `paddock engine --listen`; see api.md. Later releases only add routes and fields. Each route's `x-roles`
    lists who may use it besides an admin.
security:
  - token: []
paths:
  /health:
    get:
      summary: Whether this engine can read the store
      security: []
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {const: ok}}}
        default: {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      summary: Metrics for Prometheus
      x-roles: [monitor]
      responses:
        "200":
          description: In the text format.
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /models/submit:
    post:
      summary: Queue a deployment
      x-roles: [developer]
      parameters:
        - {name: target, in: query, schema: {type: string}, description: By default the token's or the workspace's.}
        - name: Idempotency-Key
          in: header
          schema: {type: string, pattern: "^[!-~]{1,200}$"}
          description: The same key and spec give the same submission, at any engine and at any later time.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Spec"}
      responses:
        "201": {$ref: "#/components/responses/Submission"}
        "200": {$ref: "#/components/responses/Submission", description: The key had been used for this spec before.}
        default: {$ref: "#/components/responses/Error"}
  /models:
    get:
      summary: Submissions, the newest first
      x-roles: [developer]
      parameters:
        - {name: status, in: query, schema: {enum: [pending, deployed, failed, inactive, torndown]}}
        - {name: filter, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Submission"}}
        default: {$ref: "#/components/responses/Error"}
  /models/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      summary: One submission, as `paddock show --json` gives it
      x-roles: [developer]
      responses:
        "200":
          description: With its stages, rounds, history and safety.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Submission"
                required: [stages, stress_rounds, history, safety]
                properties:
                  stages: {type: array, items: {type: object, required: [name, status, duration_s]}}
                  stress_rounds: {type: array, items: {type: object, required: [requests, failed, percentiles]}}
                  history: {type: array, items: {type: object, required: [time, event, actor, reason]}}
                  safety: {type: object, required: [status]}
        default: {$ref: "#/components/responses/Error"}
  /models/{id}/logs:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      summary: A page of its log
      x-roles: [developer]
      parameters:
        - {name: after, in: query, schema: {type: integer, minimum: 0, default: 0}, description: The last sequence seen.}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}}
      responses:
        "200":
          description: The next lines; none at the end.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [sequence, time, level, stage, source, text]
                  properties:
                    sequence: {type: integer}
                    time: {type: [string, "null"]}
                    level: {enum: [info, warn, error]}
                    stage: {type: [string, "null"]}
                    source: {type: string}
                    text: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /models/{id}/chat:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      summary: One reply, through the formatter and best_of
      x-roles: [developer, voter]
      requestBody: {$ref: "#/components/requestBodies/Conversation"}
      responses:
        "200":
          description: A voter gets these two fields, and the others also those of `paddock chat --json`.
          content:
            application/json:
              schema:
                type: object
                required: [submission_id, reply]
                properties: {submission_id: {type: string}, reply: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /models/{id}/deactivate:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      summary: Stop the server, and keep the weights
      x-roles: [developer]
      requestBody: {$ref: "#/components/requestBodies/Reason"}
      responses:
        "202": {$ref: "#/components/responses/Submission"}
        default: {$ref: "#/components/responses/Error"}
  /models/{id}/redeploy:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      summary: Reactivate it or, if it has failed, retry it
      x-roles: [developer]
      requestBody: {$ref: "#/components/requestBodies/Reason"}
      responses:
        "202": {$ref: "#/components/responses/Submission"}
        default: {$ref: "#/components/responses/Error"}
  /models/{id}/teardown:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      summary: Remove the server and the weights, for good
      x-roles: [developer]
      requestBody: {$ref: "#/components/requestBodies/Reason"}
      responses:
        "202": {$ref: "#/components/responses/Submission"}
        default: {$ref: "#/components/responses/Error"}
  /leaderboard:
    get:
      summary: Ratings, as `paddock leaderboard --json` gives them
      x-roles: [developer]
      parameters:
        - {name: pool, in: query, schema: {enum: [people, files, arena, api, judge, mixed, reported], default: people}}
        - {name: all, in: query, schema: {type: boolean, default: false}, description: Includes the ineligible.}
      responses:
        "200":
          description: The best first.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [submission_id, rank, celo_rating, ci_low, ci_high, num_battles, num_wins, provisional]
                  properties:
                    submission_id: {type: string}
                    rank: {type: integer}
                    celo_rating: {type: number}
                    ci_low: {type: [number, "null"]}
                    ci_high: {type: [number, "null"]}
                    num_battles: {type: integer}
                    num_wins: {type: number}
                    provisional: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
  /battles/pair:
    post:
      summary: Two models' replies, without their names
      x-roles: [voter]
      requestBody: {$ref: "#/components/requestBodies/Conversation"}
      responses:
        "200":
          description: It can be voted on for a day, at any engine.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [battle_id, reply_a, reply_b]
                properties: {battle_id: {type: string}, reply_a: {type: string}, reply_b: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /battles:
    post:
      summary: A vote, counted once for each battle_id
      x-roles: [voter]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [battle_id, winner]
              dependentRequired: {model_a: [model_b], model_b: [model_a]}
              properties:
                battle_id: {type: string, pattern: "^[!-~]{1,200}$", description: A pair's or with model_a your own.}
                winner: {$ref: "#/components/schemas/Winner"}
                model_a: {type: string}
                model_b: {type: string}
      responses:
        "201": {$ref: "#/components/responses/Receipt"}
        "200": {$ref: "#/components/responses/Receipt", description: The earlier vote with this id stands.}
        default: {$ref: "#/components/responses/Error"}
  /v1/chat/completions:
    post:
      summary: A reply from an endpoint or a submission, as OpenAI's clients ask for one
      x-roles: [client]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: endpoints.md lists what else it may hold.
              required: [model, messages]
              properties:
                model: {type: string, description: An endpoint's name or a submission's id.}
                messages: {type: array, items: {type: object, required: [role, content]}}
                stream: {type: boolean}
                user: {type: string}
      responses:
        "200":
          description: Its model, and the header Paddock-Submission, name the version that answered.
          content:
            application/json:
              schema: {type: object, required: [id, object, created, model, choices]}
            text/event-stream:
              schema: {type: string}
        default: {$ref: "#/components/responses/OpenAiError"}
  /v1/models:
    get:
      summary: The endpoints and submissions that the token may call
      x-roles: [client]
      responses:
        "200":
          description: The endpoints come first.
          content:
            application/json:
              schema: {type: object, required: [object, data]}
        default: {$ref: "#/components/responses/OpenAiError"}
  /v1/models/{model}:
    parameters: [{name: model, in: path, required: true, schema: {type: string}}]
    get:
      summary: One of them
      x-roles: [client]
      responses:
        "200":
          description: It is served here.
          content:
            application/json:
              schema: {type: object, required: [id, object, created, owned_by]}
        default: {$ref: "#/components/responses/OpenAiError"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
  requestBodies:
    Conversation:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            anyOf: [{required: [message]}, {required: [chat_history]}]
            properties:
              message: {type: string, maxLength: 16384, description: The user's turn after any chat_history.}
              bot_name: {type: string, default: Assistant}
              user_name: {type: string, default: User}
              memory: {type: string, maxLength: 16384}
              prompt: {type: string, maxLength: 16384}
              chat_history:
                type: array
                items:
                  type: object
                  required: [sender, message]
                  properties: {sender: {type: string}, message: {type: string}}
    Reason:
      content:
        application/json:
          schema: {type: object, additionalProperties: false, properties: {reason: {type: string}}}
  responses:
    Submission:
      description: The submission as it now stands; an engine does the work.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Submission"}
    Receipt:
      description: The vote is stored.
      content:
        application/json:
          schema:
            type: object
            required: [battle_id, model_a, model_b, winner, counted]
            properties:
              battle_id: {type: string}
              model_a: {type: string}
              model_b: {type: string}
              winner: {$ref: "#/components/schemas/Winner"}
              counted: {type: boolean}
    OpenAiError:
      description: The same statuses, in OpenAI's shape.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: object, required: [message, type, param, code]}
    Error:
      description: One of the statuses that api.md lists.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error: {type: string, description: The cause and the way out.}
              fields: {type: object, additionalProperties: {type: string}}
  schemas:
    Winner: {enum: [model_a, model_b, tie, both_bad]}
    Spec:
      type: object
      description: See specs.md.
      additionalProperties: false
      required: [model_repo]
      properties:
        model_repo: {type: string}
        revision: {type: string}
        model_file: {type: string}
        model_name: {type: string}
        developer_uid: {type: string}
        platform: {type: string}
        runtime: {type: string}
        quantization: {type: string}
        trust_quantized: {type: boolean}
        reward_model: {type: string}
        generation_params: {type: object}
        formatter: {type: [object, string]}
        serving: {type: object}
    Submission:
      type: object
      description: formats.md lists all of its fields. An imported page's are as that page gives them.
      required: [submission_id, status, developer_uid, model_repo, target, endpoint, problem, celo_rating]
      properties:
        submission_id: {type: string}
        status: {type: [string, "null"], examples: [pending, deployed, failed, inactive, torndown, protected]}
        target: {type: string}
        endpoint: {type: [string, "null"]}
        problem:
          type: [object, "null"]
          required: [cause, next_step, last_output]
