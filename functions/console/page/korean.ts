/**
 * Korean for the server's names and descriptions, by their English. `#` stands for a number. A
 * description that changes is shown in English until its entry here follows.
 */
export const KOREAN: Record<string, string> = {
  // Tasks
  "graph-to-text": "그래프를 글로",
  "extract-relations": "관계 추출",
  "classify-relation": "관계 분류",
  "word-vectors": "낱말 벡터",
  classify: "분류",
  generate: "생성",
  answer: "독해",
  embed: "임베딩",
  complete: "이어 쓰기",
  augment: "증강",
  translate: "번역",

  // States
  queued: "대기 중",
  running: "진행 중",
  paused: "일시 정지됨",
  succeeded: "완료",
  failed: "실패",
  cancelled: "취소됨",
  live: "서비스 중",
  synthetic: "합성",
  "held out": "검증용",
  unlimited: "무제한",
  train: "학습",
  evaluate: "평가",
  derive: "예제 만들기",
  import: "가져오기",
  upload: "올린 파일",
  starter: "기본 모델",
  first: "기준 버전",
  second: "비교할 버전",
  into: "저장할 말뭉치",
  loss: "손실",
  validation_loss: "검증 손실",

  // Inputs
  triples: "사실",
  subject: "주어",
  predicate: "술어",
  object: "목적어",
  language: "언어",
  style: "문체",
  phrasings: "직접 쓴 문형",
  record: "레코드",
  qualifiers: "한정어",
  you: "읽는 사람",
  template: "문형",
  model: "모델",
  text: "글",
  min_score: "최저 점수",
  rules: "규칙",
  head: "앞 개체",
  tail: "뒤 개체",
  start: "시작",
  end: "끝",
  type: "유형",
  word: "낱말",
  neighbours: "이웃 낱말 수",
  label: "레이블",
  labels: "레이블",
  relations: "관계",
  count: "개수",
  seed: "시드",
  towards: "목표 글",
  temperature: "온도",
  question: "질문",
  passages: "지문",
  options: "선택지",
  kind: "종류",
  system: "지시",
  history: "이전 대화",
  raw: "그대로 이어 쓰기",
  max_tokens: "최대 토큰 수",
  beam: "빔 크기",
  sampling: "표집",
  choices: "후보",
  method: "방법",
  words: "바꿀 낱말 수",
  min_confidence: "최저 확신도",
  min_similarity: "최저 유사도",
  max_similarity: "최고 유사도",
  encoder: "인코더",
  lexicons: "어휘 사전",
  pivot: "경유 언어",
  translator: "번역 모델",
  back_translator: "역번역 모델",
  protect: "그대로 둘 부분",
  from: "원어",
  to: "번역어",
  translation: "번역문",
  relation: "관계",
  target: "대상",
  distant: "원격 지도",
  partial: "일부만 표시됨",

  // Requests
  name: "이름",
  corpora: "말뭉치",
  corpus: "말뭉치",
  split: "범위",
  base: "바탕 모델",
  precision: "정밀도",
  languages: "언어",
  source: "모델 이름",
  revision: "리비전",
  task: "과제",
  validation: "검증",
  promote: "서비스 반영",
  cron: "주기(cron)",
  timezone: "시간대",
  min_new_examples: "최소 새 예제 수",
  scope: "권한",
  origins: "허용 사이트",
  models: "모델",
  inputs_per_minute: "분당 입력",
  rename: "이름 바꾸기",
  encoding: "인코딩",
  text_column: "글 열",
  label_column: "레이블 열",
  subject_column: "주어 열",
  predicate_column: "술어 열",
  object_column: "목적어 열",

  // Training options
  workers: "작업자 수",
  replay: "복습 비율",
  max_steps: "최대 스텝",
  epochs: "에포크",
  batch_size: "배치 크기",
  learning_rate: "학습률",
  patience: "조기 종료 기준",
  tuning: "미세 조정 방식",
  lora_rank: "LoRA 랭크",
  width: "너비",
  encoder_layers: "인코더 층 수",
  decoder_layers: "디코더 층 수",
  layers: "층 수",
  dropout: "드롭아웃",
  threshold: "문턱값",
  vocabulary: "어휘 크기",
  filters: "필터 수",
  filter_widths: "필터 너비",
  context: "문맥 길이",
  unrelated_share: "무관한 쌍의 비율",
  selector: "선별기",
  episodes: "에피소드",
  exploration: "탐색",
  window: "창 크기",
  negatives: "음성 예제 수",
  min_count: "최소 빈도",
  units: "단위",
  embedding: "임베딩 크기",
  ngrams: "n-그램",
  hidden: "은닉 크기",
  latent: "잠재 크기",
  max_length: "최대 길이",
  rounds: "라운드",
  both_ways: "양방향",
  vectors: "낱말 벡터",
  keep: "남길 것",
  "role": "말한 쪽",
  "content": "내용",
  "top_k": "상위 후보 수",
  "top_p": "누적 확률",
  "label_separator": "레이블 구분 기호",
  "translation_column": "번역문 열",
  "learn": "배울 것",
  "revre": "쓸 글의 범위",
  "alpha": "규칙 손실 계수",
  "sure": "n-그램 확신 기준",
  "vae": "생성기 함께 학습",
  "vae_epochs": "VAE 에포크",
  "vae_batch_size": "VAE 배치 크기",
  "free_nats": "허용 KL",
  "generated_weight": "생성문 가중치",
  "entropy_weight": "엔트로피 가중치",
  "attribute_weight": "속성 가중치",
  "latent_weight": "잠재 벡터 가중치",
  "type_prefix": "지문 종류 알림",
  "evidence": "근거",
  restore: "삭제한 행 복원",

  // Descriptions
  "All bad rows; `skipped` lists only the first of very many.":
    "잘못된 행의 전체 수. 아주 많으면 `skipped`에는 앞부분만 나옵니다.",
  "Those of the added and relabelled examples.": "추가되거나 레이블이 바뀐 예제의 번호.",
  "The file's name, or the method that derived it.": "파일 이름 또는 파생에 쓴 방법.",
  "Only examples that contain this text.": "이 텍스트가 들어 있는 예제만.",
  "Only examples with this label, predicate or relation.": "이 레이블, 술어, 관계가 있는 예제만.",
  "Rows that earlier uploads brought.": "이미 올라와 있던 행의 수.",
  "Rows that gave a known text another label.": "기존 텍스트의 레이블을 바꾼 행의 수.",
  "Rows left out because they were deleted or edited.": "전에 삭제하거나 고쳐서 제외한 행의 수.",
  "Add the rows that were deleted before, too.": "전에 삭제한 행도 다시 추가합니다.",
  "The file's good examples, with any that the corpus already has.":
    "파일에서 읽은 예제 수. 말뭉치에 이미 있는 것도 셉니다.",
  "The first of them.": "그중 앞부분.",
  "For `derive`, the method.": "`derive`에서는 방법.",
  "For `derive`, the corpus that it adds to.": "`derive`에서는 예제를 추가할 말뭉치.",
  "Steps committed, over all phases.": "모든 단계에서 저장된 스텝 수.",
  "The model version that the job made.": "이 작업이 만든 모델 버전.",
  "Why the version did or did not go live.": "그 버전을 서비스에 반영했거나 하지 않은 이유.",
  "It holds made-up examples, so it cannot serve for validation.":
    "지어낸 예제가 있어 검증에는 쓸 수 없습니다.",
  "Covers the weights alone.": "가중치만의 해시.",
  "Models that need no weights.": "가중치가 필요 없는 모델.",
  "The tasks whose models can be a `base`.": "`base`로 쓸 수 있는 모델의 과제.",
  "The metric that the promotion gate compares; higher wins.":
    "서비스 반영을 정할 때 비교하는 지표. 높은 쪽이 이깁니다.",
  "The JSON Schema of `options`.": "`options`의 JSON Schema.",
  "Counts from 1, with no gaps.": "1부터 빠짐없이 셉니다.",
  "How often each of its examples is drawn, relative to those of other corpora.":
    "다른 말뭉치에 비해 예제를 얼마나 자주 뽑을지.",
  "Corpora to validate on, in place of the held-out split.": "떼어 둔 예제 대신 검증에 쓸 말뭉치.",
  "The model to continue from.": "이어서 학습할 모델.",
  "Parallel invocations, whose weights are averaged each round.":
    "동시에 학습할 작업자 수. 라운드마다 가중치를 평균합니다.",
  "With a base: the least share of draws that are examples it has already seen.":
    "바탕 모델이 있을 때, 이미 배운 예제를 섞는 최소 비율.",
  "These, and the task's own.": "공통 설정과 과제별 설정.",
  "The secret. It is stored as a hash, and cannot be shown again.":
    "비밀 값. 해시로만 저장되어 다시 볼 수 없습니다.",
  'The sites whose pages may use the key, or "*". By default none.':
    '이 키를 쓸 수 있는 사이트, 또는 "*". 기본값은 없음입니다.',
  'The models that it may use, or "*". By default all, unless it has origins.':
    '쓸 수 있는 모델, 또는 "*". 허용 사이트가 없으면 기본값은 전부입니다.',
  "On all hosts together. By default #; null for no limit.":
    "모든 서버를 합친 한도. 기본값은 #, null이면 무제한입니다.",
  "Readiness": "준비 상태",
  " (many inputs)": " (여러 입력)",
  "List the stored phrasings": "저장한 문형 목록",
  "A sentence such as `{subject} ships from {object}`, in English or Korean.":
    "`{subject}는 {object}에서 출고된다` 같은 한국어나 영어 문장.",
  "Add one of the phrasings, or replace the one with its key":
    "문형을 추가하거나, 키가 같은 문형을 바꿉니다",
  "Delete one of the phrasings": "문형을 삭제합니다",
  "State knowledge-graph facts in faithful sentences":
    "지식 그래프의 사실을 빠짐도 보탬도 없이 문장으로 씁니다",
  "The language to write. By default that of the question, or else of the facts.":
    "문장을 쓸 언어. 기본값은 질문의 언어이고, 질문이 없으면 사실의 언어입니다.",
  "More about this one fact, such as `start time` and `end time`.":
    "`start time`, `end time`처럼 이 사실에만 딸린 정보.",
  "In place of `triples`: a JSON object, or an array of them.":
    "`triples` 대신 보내는 JSON 객체나 그 배열.",
  "What to call the record, if it does not name itself.": "레코드에 이름이 없을 때 쓸 이름.",
  "State only the facts that answer this.": "이 질문에 답이 되는 사실만 씁니다.",
  "The entity that is the reader.": "글을 읽는 사람에 해당하는 개체.",
  "Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요.":
    "한국어 종결 어미: plain은 -다(기본값), formal은 -습니다, polite는 -요.",
  "`name` or `name@version`": "`이름` 또는 `이름@버전`",
  "Your own sentences for some predicates. They win over stored ones and the model.":
    "술어별로 직접 쓴 문장. 저장한 문형과 모델보다 우선합니다.",
  "Where subjects and objects are named in full in `text`. `entity` is as it was sent.":
    "`text`에서 주어와 목적어의 이름이 온전히 나오는 자리. `entity`는 보낸 그대로입니다.",
  "The facts that were worded with no help from a trained model.":
    "학습한 모델 없이 규칙으로 쓴 사실.",
  "The facts whose wording was derived from the predicate's name alone.":
    "술어의 이름만 보고 문장을 지은 사실.",
  "The facts that have no words of their own in `text`, and why.":
    "`text`에 따로 쓰지 않은 사실과 그 이유.",
  "With a `question`: false, with an empty `text`, when no fact answers it.":
    "`question`에 답할 사실이 없으면 false이고 `text`는 비어 있습니다.",
  "For a `record`: the JSON pointer of the field that each index stands for.":
    "`record`에서 각 번호가 가리키는 항목의 JSON 포인터.",
  "Use it only for this value of the predicate, such as `out_for_delivery` or `true`.":
    "`out_for_delivery`, `true`처럼 이 값일 때만 씁니다.",
  "Other predicates of the subject that it states too, each in a slot of its name.":
    "같은 문장에서 함께 말할 다른 술어. 그 이름의 자리에 들어갑니다.",
  "Return only these.": "이 관계만 돌려줍니다.",
  "The index of the fullest mention of the same thing, often its own.":
    "같은 대상을 가장 온전하게 부른 언급의 번호.",
  "Every mention, in the text's order.": "모든 언급. 글에 나온 순서입니다.",
  "The sentence that states it.": "근거가 되는 문장.",
  "Names, or {label, description}, to choose among with no training.":
    "학습 없이 고를 레이블. 이름이나 {label, description}입니다.",
  "The labels to act on: one, several from a multi-label model, or none when unsure.":
    "믿고 쓸 레이블. 다중 레이블 모델이면 여럿이고, 확신이 없으면 비어 있습니다.",
  "Unlike `detail`, it never changes.": "`detail`과 달리 바뀌지 않습니다.",
  "The fields at fault, if it is theirs.": "잘못된 항목.",
  "A JSON pointer into the body, or /NAME for a parameter of the path or query.":
    "본문의 JSON 포인터. 경로나 쿼리의 매개변수면 /이름입니다.",
  "The bound that was passed.": "넘은 한도.",
  "Those that it reads.": "작업이 읽는 말뭉치.",
  "Those that it validates on, if it names any.": "따로 정한 검증 말뭉치.",
  "With their defaults filled in.": "기본값을 채운 설정.",
  "Say what the caller's own key may use": "지금 쓰는 키의 권한과 모델",
  "False if the key is limited to some models.": "일부 모델만 쓸 수 있는 키면 false.",
  "By task, the models that can serve this key now.": "과제별로 이 키가 지금 쓸 수 있는 모델.",
  "Whether the database and the back end work": "데이터베이스와 연산 백엔드의 상태",
  "`backend` leaves the database alone: loaded models serve without it.":
    "`backend`는 데이터베이스를 확인하지 않습니다. 이미 읽은 모델은 그것 없이도 답합니다.",
  "1 by default, which takes the likeliest token each time.":
    "기본값은 1로, 매번 확률이 가장 높은 토큰을 고릅니다.",
  "List the sentences of a corpus that a classifier's selector rejected":
    "분류기의 선별기가 말뭉치에서 뺀 문장의 목록",
  "The pairs with a verdict, among those read for this page.":
    "이 쪽을 만들며 읽은 쌍 가운데 판정이 있는 것의 수.",
  "What stands between the labels of a text that has several.":
    "레이블이 여럿일 때 그 사이에 있는 구분 기호.",
  "How the corpus words its own predicates, or how to word any predicate from its name. The other is kept from the base.":
    "말뭉치에 나온 술어의 문형을 배울지, 이름만으로 문형을 추측하는 법을 배울지. 나머지는 바탕 모델의 것을 씁니다.",
  "With a pretrained base: run only its first layers, which is faster.":
    "사전 학습 모델의 앞쪽 층만 씁니다. 더 빠릅니다.",
  "With no base: start from the shared encoder, if it is ready. Or else train a CNN.":
    "바탕 모델이 없으면 공유 인코더에서 시작합니다. 인코더가 없으면 CNN을 학습합니다.",
  "Beside a tuned encoder, the n-grams answer alone if they give this probability.":
    "n-그램의 확률이 이 값 이상이면 인코더를 거치지 않고 답합니다.",
  "A kernel head on the frozen encoder; a second one too, after contrastive tuning; or a linear head, with small adapters or with every weight trained. By default the corpus's size decides.":
    "인코더를 고정할지, 대조 학습을 더할지, 작은 어댑터만 학습할지, 모든 가중치를 학습할지. 기본값은 말뭉치 크기에 따릅니다.",
  "Find the typed entities of a text, and the relations between them":
    "글에서 개체와 그 유형, 개체 사이의 관계를 찾습니다",
  "Picks the default model. By default, Korean if a fifth of the letters are Hangul.":
    "기본 모델을 고릅니다. 글자의 5분의 1이 한글이면 한국어로 봅니다.",
  "Triples that score less are left out. By default, the model's own threshold.":
    "점수가 이보다 낮은 사실은 뺍니다. 기본값은 모델의 문턱값입니다.",
  'Rules that every triple must obey, in place of the model\'s own; "" for none.':
    '모델의 규칙 대신 모든 사실이 지켜야 할 규칙. ""이면 규칙이 없습니다.',
  "The subject's index in `entities`.": "`entities`에서 주어의 번호.",
  "The object's index in `entities`.": "`entities`에서 목적어의 번호.",
  "Name the relation between two marked spans of a text":
    "글에 표시한 두 개체 사이의 관계를 알아냅니다",
  "A type from the model's corpus, if it is known.": "안다면, 모델이 배운 개체 유형.",
  "Best first.": "점수가 높은 순서.",
  "Look up a word's skip-gram vector and its nearest words":
    "낱말의 스킵그램 벡터와 가까운 낱말을 찾습니다",
  "How many similar words to list.": "비슷한 낱말을 몇 개 보일지.",
  "Null for a word that the model lacks.": "모델에 없는 낱말이면 null.",
  "Label a text, by sentiment or by any labels that a model was trained on":
    "글을 감성이나 모델이 배운 레이블로 분류합니다",
  "Every label, best first, with its probability.": "모든 레이블과 확률. 높은 순서입니다.",
  "Write new texts of a label, or rewrite a text under another":
    "레이블에 맞는 새 글을 쓰거나, 글을 다른 레이블로 고쳐 씁니다",
  "Without it, each latent is written once under every label.":
    "비워 두면 잠재 벡터마다 모든 레이블로 한 번씩 씁니다.",
  "How many latents. By default #.": "잠재 벡터의 수. 기본값: #.",
  "One seed gives the same latents under every label.":
    "시드가 같으면 레이블이 달라도 잠재 벡터가 같습니다.",
  "A text to rewrite under the label.": "이 레이블로 고쳐 쓸 글.",
  "With `text`: the latents lie evenly between the two texts' own.":
    "`text`와 함께 주면 두 글 사이를 고르게 보간합니다.",
  "Higher is more varied and less fluent. By default #.":
    "높을수록 다양하지만 덜 매끄럽습니다. 기본값: #.",
  "The label that each text was written under.": "각 글을 쓸 때의 레이블.",
  "The discriminator's probability that each text has it.":
    "각 글이 그 레이블일 확률. 판별기가 매깁니다.",
  "Answer a multiple-choice question about some passages": "지문을 읽고 객관식 문제를 풉니다",
  "main (the default), example (보기) or reference. Any other name is a reference.":
    "main(기본값), example(보기), reference. 그 밖의 이름은 reference로 봅니다.",
  "Plain text, Markdown or simple HTML.": "일반 글, 마크다운, 간단한 HTML.",
  "The index of the best option, from 0.": "가장 알맞은 선택지의 번호. 0부터 셉니다.",
  "Each option's probability, in the order they were sent.": "선택지별 확률. 보낸 순서입니다.",
  "Sentences and table rows, the most relevant first: all that were read if the passages were reduced, and otherwise up to three.":
    "관련이 큰 순서의 문장과 표의 행. 지문을 줄였으면 읽은 것 전부, 아니면 세 개까지입니다.",
  "The passages did not fit the model's window.": "지문이 모델이 읽는 길이를 넘었는지.",
  "Turn a text into a vector": "글을 벡터로 바꿉니다",
  "Turn texts into vectors, in OpenAI's protocol": "OpenAI 프로토콜로 여러 글을 벡터로 바꿉니다",
  "Picks the default model, embed-ko or embed-en. By default Korean if the text has Hangul.":
    "기본 모델(embed-ko, embed-en)을 고릅니다. 한글이 있으면 한국어로 봅니다.",
  "Have an imported model answer, rewrite or go on with a text":
    "가져온 모델이 글에 답하거나, 고쳐 쓰거나, 이어 씁니다",
  "False leaves a classifier's head out, and imports its encoder for embed.":
    "끄면 분류 헤드를 빼고 인코더만 임베딩용으로 가져옵니다.",
  "For a chat model: its instructions.": "대화 모델에 줄 지시입니다.",
  "For a chat model: the turns before the text.": "대화 모델에 줄, 이 글 앞의 대화입니다.",
  "Have a chat model go on with the text, not answer it.":
    "대화 모델이 글에 답하지 않고 이어 씁니다.",
  "By default the model's own setting, or #. No more than the model has room for.":
    "기본값은 모델의 설정이고, 없으면 #입니다. 모델이 쓸 수 있는 길이를 넘지 않습니다.",
  "By default the model's own setting, or 1, which takes the likeliest token each time.":
    "기본값은 모델의 설정이고, 없으면 1입니다. 1은 매번 확률이 가장 높은 토큰을 고릅니다.",
  "Random by default.": "기본값은 무작위입니다.",
  "Draw each token at random. The beam must be 1.":
    "토큰을 무작위로 뽑습니다. 빔 크기는 1이어야 합니다.",
  "The output must be one of these.": "결과는 이 가운데 하나가 됩니다.",
  "Whether the model ended the text, or it was cut off.":
    "모델이 글을 끝냈는지, 길이 때문에 잘렸는지.",
  "Vary a text by paraphrase, word-vector neighbours, synonyms, antonyms or a round trip":
    "바꿔 쓰기, 이웃 낱말, 유의어, 반의어, 왕복 번역으로 글을 변형합니다",
  "The most variants: # by default. Fewer come back when fewer pass the checks.":
    "변형의 최대 개수(기본값: #). 검사를 통과한 것만 돌려줍니다.",
  "By default paraphrase: synonyms and reworded phrases, or else another form.":
    "기본값은 paraphrase로, 낱말이나 구절을 바꾸고 안 되면 문장의 형태를 바꿉니다.",
  "Why there is no variant.": "변형이 없는 까닭.",
  "The most words or phrases to replace in a sentence: # by default.":
    "한 문장에서 바꿀 낱말이나 구절의 최대 수. 기본값: #.",
  "How sure a replacement must be. Lower gives more variants, and worse.":
    "바꾸는 데 필요한 확신도. 낮추면 변형이 늘고 질은 떨어집니다.",
  "The least that a paraphrase may score.": "뜻이 같은 변형의 최저 유사도.",
  "The most that an antonym's variant may score.": "반의어 변형의 최고 유사도.",
  "The filter: by default embed-ko or embed-en, or else the shared encoder. With null, the word vectors.":
    "거르는 데 쓸 모델. 기본값은 embed-ko나 embed-en, 없으면 공유 인코더이고, null이면 낱말 벡터입니다.",
  "The lexicon corpora to use beside what is built in: by default all.":
    "내장 사전과 함께 쓸 lexicon 말뭉치. 기본값은 전부입니다.",
  "The language of a round trip: by default en for Korean, and de for English.":
    "왕복 번역에서 거칠 언어. 기본값은 한국어면 en, 영어면 de입니다.",
  "The model into the pivot: by default translate-FROM-TO.":
    "경유 언어로 옮길 모델. 기본값은 translate-FROM-TO입니다.",
  "The model back: by default `translator` if that is given.":
    "되옮길 모델. 기본값은 `translator`입니다.",
  "The same seed gives the same variants. # by default.":
    "시드가 같으면 변형도 같습니다. 기본값: #.",
  "Spans that must stay as they are.": "바꾸면 안 되는 구간.",
  "To the original, of the sentence that changed most.": "가장 많이 바뀐 문장과 원문의 유사도.",
  "Where the protected spans now are, in the order sent.":
    "그대로 둔 구간의 새 위치. 보낸 순서입니다.",
  "The encoder that gave the similarities, or `word-vectors`.":
    "유사도를 잰 인코더, 또는 `word-vectors`.",
  "Translate a text, with an imported Marian or T5 model or one that you trained":
    "가져온 Marian, T5 모델이나 직접 학습한 모델로 번역합니다",
  "Propose rules from a corpus, or show those that a model obeys":
    "말뭉치에서 규칙을 제안하거나 모델의 규칙을 보여 줍니다",
  "Add a file's examples, creating the corpus if need be":
    "파일의 예제를 추가합니다. 말뭉치가 없으면 만듭니다",
  'New names for labels and types, as in {"P19": "place of birth"}.':
    '레이블과 유형의 새 이름. 예: {"P19": "출생지"}.',
  "For a file with no byte-order mark. By default UTF-8, or CP949 (euc-kr) if it is.":
    "BOM이 없는 파일의 인코딩. 기본으로 UTF-8과 CP949(euc-kr)를 알아봅니다.",
  "A heading or a JSON key; in a table with no header, a number from 1.":
    "열 제목이나 JSON 키. 제목 줄이 없으면 1부터 센 번호입니다.",
  "Needed for a new corpus.": "새 말뭉치에는 꼭 필요합니다.",
  "List examples in upload order": "올린 순서의 예제 목록",
  "Delete a range of examples, such as one upload's": "번호 범위로 예제를 삭제합니다",
  "Read a file as an upload would, and store nothing": "파일을 읽어만 보고 저장하지 않습니다",
  "Start a job that adds examples made from other corpora or by a model":
    "다른 말뭉치나 모델로 예제를 만드는 작업을 시작합니다",
  "The model to use, if the method needs one.": "이 방법에 쓸 모델.",
  "The method's own.": "방법별 설정.",
  "List corpora": "말뭉치 목록",
  "Describe a corpus": "말뭉치 정보",
  "Delete a corpus that no unfinished job needs": "진행 중인 작업이 쓰지 않는 말뭉치를 삭제합니다",
  "Replace an example with a corrected one, which gets a new id":
    "예제를 고치고 새 번호를 붙입니다",
  "Count the examples of each label, predicate or relation": "레이블, 술어, 관계별 예제 수",
  "List the uploads that can be undone, oldest first": "되돌릴 수 있는 업로드 목록",
  "Delete an example": "예제를 삭제합니다",
  "Export a corpus as JSON Lines, or one of flat examples as CSV":
    "말뭉치를 JSON Lines로, 표 꼴이면 CSV로도 내보냅니다",
  "List models": "모델 목록",
  "Describe a model and its versions": "모델과 버전 정보",
  "Delete a model that no unfinished job needs": "진행 중인 작업이 쓰지 않는 모델을 삭제합니다",
  "Promote a version, or roll back to one": "버전을 서비스에 반영하거나 되돌립니다",
  "Delete a version that is not live": "서비스 중이 아닌 버전을 삭제합니다",
  "Export a version as one safetensors file": "버전을 safetensors 파일 하나로 내보냅니다",
  "Add an exported file as a version": "내보낸 파일을 새 버전으로 추가합니다",
  "Start a job that imports a model from Hugging Face":
    "Hugging Face에서 모델을 가져오는 작업을 시작합니다",
  "What the model is served in: int8 by default. Training always uses the original.":
    "서비스할 때의 정밀도. 기본값은 int8이고, 학습에는 늘 원본을 씁니다.",
  "Drop the tokens that these languages' scripts never use.":
    "이 언어의 문자에 쓰이지 않는 토큰을 버립니다.",
  "A branch, tag or commit: main by default. The job keeps to the commit that it names now.":
    "브랜치, 태그, 커밋. 기본값은 main이고, 지금 가리키는 커밋으로 고정됩니다.",
  "Keep only the tokens that these corpora use, and those of any `languages`.":
    "이 말뭉치와 `languages`에 쓰이는 토큰만 남깁니다.",
  "Start a job that scores a model on a corpus": "말뭉치로 모델을 채점하는 작업을 시작합니다",
  "Start training": "학습을 시작합니다",
  "List jobs, newest first": "최근 순서의 작업 목록",
  "Describe a job": "작업 정보",
  "Delete a finished job and its events": "끝난 작업과 그 기록을 삭제합니다",
  "Pause a job": "작업을 일시 정지합니다",
  "Resume a job": "작업을 계속합니다",
  "Cancel a job": "작업을 취소합니다",
  "List the tasks, each with the corpora and options that it trains with":
    "과제 목록과 학습에 쓰는 말뭉치 종류, 설정",
  "List the methods of deriving a corpus, each with its options":
    "예제를 만드는 방법의 목록과 설정",
  "A job's events: a page, or a stream until it ends on Accept: text/event-stream":
    "작업의 기록. Accept: text/event-stream이면 끝날 때까지 이어서 보냅니다",
  "Create or replace a schedule": "예약을 만들거나 바꿉니다",
  "The model to continue from until one is live.":
    "서비스 버전이 생기기 전까지 이어서 학습할 모델.",
  "Run a schedule now, if any example is new": "새 예제가 있으면 예약을 지금 실행합니다",
  "A corpus that the file carries as its probes.": "파일에 점검용 예제로 담을 말뭉치입니다.",
  "How its last run ended, or why it waits.": "지난 실행의 결과, 또는 기다리는 이유입니다.",
  "Examples, by their ids, that the gate blamed and that its jobs leave out.":
    "승격 심사에서 문제로 지목되어 학습에서 제외하는 예제의 번호입니다.",
  "Describe a schedule": "예약 정보",
  "Delete a schedule": "예약을 삭제합니다",
  "List schedules": "예약 목록",
  "Fire due schedules and run one slice": "때가 된 예약을 실행하고 학습을 한 조각 진행합니다",
  "Go on with further slices until nothing is pending.":
    "남은 일이 없을 때까지 다음 조각을 이어서 진행합니다.",
  "Everything but the keys, as of one moment": "키를 뺀 모든 것의 한 시점 백업",
  "Restore a backup into a new database": "새 데이터베이스에 백업을 복원합니다",
  "Make a key": "키를 만듭니다",
  "List keys, without their secrets": "비밀 값을 뺀 키 목록",
  "Describe a key": "키 정보",
  "Change some of an inference key's rules, keeping its secret":
    "비밀 값은 그대로 두고 inference 키의 규칙을 바꿉니다",
  "Revoke a key": "키를 폐기합니다",
  "The inference tasks as tools, over the Model Context Protocol":
    "과제를 Model Context Protocol의 도구로 제공합니다",
  "One JSON-RPC message.": "JSON-RPC 메시지 하나.",
  "The most updates that any phase makes.": "한 단계에서 가중치를 갱신하는 최대 횟수.",
  "Passes over the examples. By default #, or more for a small corpus.":
    "예제를 도는 횟수. 기본값은 #회이고, 말뭉치가 작으면 늘어납니다.",
  "The peak rate. By default #, and less from a base.":
    "최고 학습률. 기본값은 #이고, 바탕 모델이 있으면 더 낮습니다.",
  "Stop after this many validations in a row that are no better than the best.":
    "검증 결과가 이 횟수만큼 연달아 나아지지 않으면 멈춥니다.",
  "With a pretrained base: train small adapters, or every weight.":
    "사전 학습 모델에서 작은 어댑터만 학습할지, 모든 가중치를 학습할지.",
  "For `relations` corpora: keep only text that states its triples and no more, or all of it.":
    "`relations` 말뭉치에서 사실만 말하는 글만 쓸지, 전부 쓸지.",
  "By default the base model's, or that of most of the texts.":
    "기본값은 바탕 모델의 언어, 없으면 글에 가장 많은 언어입니다.",
  'One rule a line, or "" for none. By default a base\'s, and those the corpora suggest.':
    "한 줄에 규칙 하나. 기본값은 바탕 모델의 규칙과 말뭉치에서 얻은 규칙입니다.",
  "The rule loss counts 1 − alpha times. At 1, rules only filter the results.":
    "규칙 손실의 가중치는 1 − alpha입니다. 1이면 규칙은 결과를 거르기만 합니다.",
  "The least score of a triple that the model returns by default.":
    "모델이 기본으로 돌려줄 사실의 최저 점수.",
  "From scratch: the most words and parts of words that get a vector.":
    "처음부터 학습할 때, 벡터를 줄 낱말과 조각의 최대 수.",
  "Of a word's vector, unless a base sets it.":
    "낱말 벡터의 크기. 바탕 모델이 있으면 그것을 따릅니다.",
  "Of each of the three widths.": "세 가지 너비 각각의 수.",
  "Words read before the first mention and after the second.":
    "첫 개체 앞과 둘째 개체 뒤에서 읽을 낱말 수.",
  "The share of no_relation among the pairs it will be asked about, if not the corpora's.":
    "실제로 물을 쌍 가운데 no_relation의 비율. 말뭉치와 다를 때 씁니다.",
  "How wrong labels are left out. auto cross-checks those from distant supervision.":
    "틀린 레이블을 빼는 방법. auto는 원격 지도 레이블을 교차 검사합니다.",
  "For reinforce: of joint training.": "reinforce의 공동 학습 횟수.",
  "For reinforce: a, in ε = 1 / (episode / a + 1). At 0 it never explores.":
    "reinforce에서 ε = 1 / (episode / a + 1)의 a. 0이면 탐색하지 않습니다.",
  "Syllables are single characters.": "syllables는 글자 하나씩입니다.",
  "The most pieces to learn. From a base, a quarter as many may be added.":
    "배울 조각의 최대 수. 바탕 모델에는 그 4분의 1까지 더합니다.",
  "Of each width.": "너비마다의 수.",
  "Adds a linear model over n-grams to the network.": "신경망에 n-그램 선형 모델을 더합니다.",
  "Also trains a generator, whose texts the CNN learns from. Many times slower.":
    "생성기도 학습하여 그 글을 CNN이 배웁니다. 몇 배 느립니다.",
  "Of a generated text, in subwords.": "생성할 글의 길이. 조각 단위입니다.",
  "Passes that the VAE makes alone. By default #, or more for a small corpus.":
    "VAE만 학습하는 횟수. 기본값은 #회이고, 말뭉치가 작으면 늘어납니다.",
  "Of the three alternating updates. By default from # to #, by the corpus's size.":
    "세 갱신을 번갈아 하는 횟수. 기본값은 말뭉치 크기에 따라 #~#입니다.",
  "The KL of a text that goes unpunished, so that the posterior does not collapse.":
    "사후 분포가 무너지지 않도록 벌점 없이 허용하는 KL.",
  "Of generated texts in the discriminator's loss.": "판별기 손실에서 생성한 글의 가중치.",
  "Of the discriminator's entropy on generated texts.":
    "생성한 글에 대한 판별기 엔트로피의 가중치.",
  "Of the discriminator's verdict in the generator's loss.":
    "생성기 손실에서 판별기 판정의 가중치.",
  "Of the reconstruction of the latent in the generator's loss.":
    "생성기 손실에서 잠재 벡터 복원의 가중치.",
  "Tell the model which kinds of passage a question has. True by default.":
    "문제에 어떤 종류의 지문이 있는지 모델에 알려 줍니다. 기본값은 true입니다.",
  "With a base that writes: special tokens, or a plain prompt, the default for a small corpus.":
    "글을 쓰는 기반 모델에서 특수 토큰과 일반 프롬프트 중 하나. 말뭉치가 작으면 일반 프롬프트가 기본값입니다.",
  "With a pretrained base: the most tokens it reads. # by default.":
    "사전 학습 모델이 읽을 최대 토큰 수. 기본값: #.",
  "The language of `text`. Needed unless it is ko or en.":
    "`text`의 언어. ko나 en이 아니면 꼭 필요합니다.",
  "The language of `translation`.": "`translation`의 언어.",
  "Also learn the way back, as a round trip needs. Marian models cannot.":
    "왕복 번역에 필요한 반대 방향도 배웁니다. Marian 모델은 안 됩니다.",
  "From scratch.": "처음부터 학습할 때만 씁니다.",
  "From scratch: in each stack.": "처음부터 학습할 때, 인코더와 디코더 각각의 층 수.",
  "From scratch: the most pieces.": "처음부터 학습할 때, 조각의 최대 수.",
  "Write new labelled texts with a generator": "생성기로 레이블이 붙은 새 글을 씁니다",
  "How many to try for. Those that never pass the checks are left out.":
    "목표 개수. 검사를 통과하지 못한 글은 뺍니다.",
  "By default every label, in equal shares.": "기본으로 모든 레이블을 같은 비율로 씁니다.",
  "Vary a corpus's examples by paraphrase, neighbours, synonyms, antonyms or a round trip":
    "바꿔 쓰기, 이웃 낱말, 유의어, 반의어, 왕복 번역으로 예제를 변형합니다",
  "The most variants of an example.": "예제 하나당 변형의 최대 개수.",
  "By default word-vectors-ko or -en.": "기본값은 word-vectors-ko나 word-vectors-en입니다.",
  "Label the sentences of text corpora with the facts of triples corpora":
    "triples 말뭉치의 사실로 text 말뭉치의 문장에 레이블을 붙입니다",
  "The most no_relation pairs to keep for each pair that has a fact.":
    "사실이 있는 쌍 하나당 남길 no_relation 쌍의 최대 수.",
  "Save the pairs that a classifier's instance selector kept, or those it rejected":
    "분류기의 선별기가 남기거나 뺀 쌍을 저장합니다",
  "Pairs that the selector never judged count as selected, and have no score.":
    "선별기가 판정하지 않은 쌍은 남긴 것으로 치며 점수가 없습니다.",
};
