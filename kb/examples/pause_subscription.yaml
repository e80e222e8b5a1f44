title:
  en: Pausing my subscription
  es: Pausar mi suscripción
  fr: Mettre mon abonnement en pause
  de: Mein Abonnement pausieren
description: The customer wants a break from a subscription, not to end it.
intent: other
category: billing
examples: |
  pause my subscription
  can I pause my subscription for two months
  skip my next two boxes
  put my deliveries on hold for a while
  I'd like a break from the monthly box
reads:
  list_subscriptions:
    url: /subscriptions?email={{ customer.email }}
    rows: subscriptions
    label: "{{ row.name }}"
writes:
  pause:
    label: Pause {{ subscription.name }} for {{ months }} months
    url: /subscriptions/{{ subscription.id }}/pause
    body: {months: "{{ months }}"}
steps:
  - require: identity
  - collect: {subscription: {from: list_subscriptions, ask: "Which subscription would you like to pause?"}}
  - collect: {months: {type: integer, min: 1, max: 3, ask: "For how many months?"}}
  - confirm: Shall I ask the team to pause {{ subscription.name }} for {{ months }} month{{ "s" if months > 1 }}?
    act: pause
