# The commonest words of each language, and those of shopping. A word that English shares counts for little.
words:
  es: >-
    el la los las un una unos de del al y o que qué en es está están estoy son por para con sin no sí mi mis me se su sus lo le yo tu te
    usted ustedes pero muy más ya todavía aún cuando dónde cómo cuál cuánto cuánta este esta esto eso ha he han hay fue tengo tiene tienen
    puedo puede pueden quiero quisiera necesito gustaría hola gracias favor buenos buenas días tardes pedido paquete envío envíos llegó
    llegado llega llegará recibido recibí roto rota dañado devolver devolución reembolso dinero cancelar cambiar dirección hablar persona
    ayuda compra compré hace hacen nada porque también producto cuenta contraseña datos tarda saludos vale quiere alguien talla entrega
  fr: >-
    le la les un une des de du au aux et ou où que qui quoi en est sont suis été pour par avec sans ne pas non oui mon ma mes me se ce cet
    cette je jai tu il elle nous vous votre vos mais très plus déjà encore toujours quand comment combien pourquoi quel quelle quels dans
    sur ai avez ont nai nest cest sil plaît peux puis pouvez veux voudrais souhaite aimerais besoin bonjour bonsoir merci commande colis
    livraison livré livrez arrivé arrivée reçu cassé cassée abîmé endommagé retourner retour remboursement rembourser remboursé annuler
    changer modifier adresse ladresse parler quelquun conseiller aide acheté rien produit compte données cordialement délai jours
  de: >-
    der die das den dem des ein eine einen einem einer und oder dass ist sind bin war wurde wird für mit ohne nicht kein keine nein ja mein
    meine meinen meiner mir mich ich du sie wir ihr ihre es aber sehr noch schon immer wann wo wie was warum welche in im an am auf aus von
    zu zum zur nach bei habe hat haben kann können möchte will würde brauche hallo guten danke bitte bestellung paket lieferung geliefert
    angekommen erhalten bekommen kaputt beschädigt zerbrochen zurück zurückgeben zurückschicken rücksendung erstattung rückerstattung geld
    stornieren ändern adresse lieferadresse sprechen mitarbeiter hilfe bestellt leider ware konto daten löschen grüße bleibt versand lange
  it: >-
    il lo la gli le un una di del della che è sono per con non mio mia miei mi si io ma molto ancora quando dove dovè come questo ho ha
    posso vorrei voglio ciao buongiorno grazie favore ordine pacco spedizione arrivato ricevuto rotto rimborso annullare indirizzo reso
  pt: >-
    os as um uma de do da dos que está estou são por para com não sim meu minha me se eu você vocês mas muito ainda quando onde como
    isso foi tenho posso quero gostaria preciso olá obrigado obrigada favor bom dia pedido encomenda chegou recebi quebrado reembolso
    cancelar devolver endereço entrega
  nl: >-
    de het een en van dat is zijn voor met niet geen mijn ik jullie maar nog wanneer waar hoe wat heb heeft kan wil graag hallo bedankt
    alstublieft bestelling pakket ontvangen kapot geld terug annuleren blijft bezorgd
  pl: >-
    nie tak jest się na że czy jak gdzie kiedy moje moja mój mojego chcę chciałbym proszę dziękuję dzień dobry zamówienie zamówienia
    paczka przesyłka zwrot jeszcze mam
  sv: och att det är jag inte min mitt har kan vill var när hur hej tack beställning paket fått på för med en ett
  tr: bir ve bu için değil ben benim nerede zaman nasıl merhaba teşekkürler lütfen sipariş siparişim siparişimi kargo iade iptal istiyorum gelmedi
  id: saya yang dan tidak belum sudah ini itu untuk dengan mana kapan bagaimana tolong terima kasih pesanan barang ingin bisa
also_english: >-
  a o y no me he ha en de la el al son sin con mi te lo si ya hay do as os is in an am was war will die den hat bin des du im es ma ai ne
  on par pour plus non comment encore sur ta per come ho di io com um van met wat het min var med ben dan ve mam na hallo tu se un le
  favor vale ware persona retour dos mon sim det ist pas bom att ini nie wil kan hoe ich wo il su han che mir
marks: {ñ: es, ¿: es, ¡: es, ß: de, ã: pt, õ: pt, ł: pl, ę: pl, ğ: tr, ı: tr, å: sv, œ: fr}
# Scripts that several languages share, such as Cyrillic, are foreign without naming one.
scripts: {HIRAGANA: ja, KATAKANA: ja, HANGUL: ko, CJK: zh, GREEK: el, HEBREW: he, THAI: th, TAMIL: ta}
