/**
 * Korean for the sentences that the server composes: refusals, the gate's reasons and a schedule's
 * results. `{0}` stands for any text. One with no entry is shown in English, after a general one.
 */
export const SENTENCES: Record<string, string> = {
  // Keys
  "The key is not valid.": "키가 맞지 않습니다.",
  "This key may not use model {0}.": "이 키로는 {0} 모델을 쓸 수 없습니다.",
  "This key's scope is {0}; the route needs {1}.": "{0} 권한의 키로는 할 수 없습니다.",
  "This key is past its limit of {0} inputs a minute.": "이 키의 한도인 분당 {0}건을 넘었습니다.",
  "There is already a key named {0}.": "{0} 키가 이미 있습니다.",
  "A key cannot revoke itself. {0}":
    "지금 쓰는 키는 폐기할 수 없습니다. 다른 관리자 키를 만들어 그 키로 폐기하세요.",
  "{0} is reserved; choose another": "{0}: 쓸 수 없는 이름입니다.",
  "must be an origin with no path, {0}": "https://shop.example처럼 경로 없는 주소나 *를 쓰세요.",
  "The database is out of reach{0}": "데이터베이스에 연결할 수 없습니다.",

  // Fields
  "must not be blank": "비워 둘 수 없습니다.",
  "must be up to 100 letters, {0}":
    "글자나 숫자로 시작하고, 글자·숫자·점·붙임표·밑줄만 100자까지 쓰세요.",
  "must be a Hugging Face name, such as {0}": "{0} 같은 Hugging Face 이름이나 주소를 쓰세요.",
  "must be a language code, such as ko": "ko 같은 언어 코드를 쓰세요.",
  "must contain {0}": "문형에 {0} 자리가 있어야 합니다.",
  "has the unknown slot {0}; {1}": "{0}: 쓸 수 없는 자리입니다.",
  "must differ from head": "앞 개체와 달라야 합니다.",
  "expected a name such as Asia/Seoul; {0}": "Asia/Seoul 같은 시간대 이름을 쓰세요.",
  "expected five fields, or six": "분, 시, 일, 월, 요일의 다섯 칸으로 쓰세요. 예: 0 3 * * *",
  "expected one of {0}; received {1}": "다음 가운데 하나여야 합니다: {0}",
  "give either triples or record": "사실을 하나 이상 쓰세요.",
  "it is neither JSON nor a page with JSON-LD": "JSON도, JSON-LD가 있는 페이지도 아닙니다.",
  "not valid {0}: {1}": "{0} 형식으로 읽을 수 없습니다. {1}",
  'language is "{0}", but the model writes "{1}"': "고른 모델은 이 언어로 쓰지 않습니다.",
  "{0} is named twice, or also as validation": "{0} 말뭉치를 학습과 검증에 함께 쓸 수 없습니다.",
  "{0} is for {1}, not {2}": "{0} 모델은 {2} 과제가 아닌 {1} 과제의 모델입니다.",
  "it was trained without a selector": "선별기 없이 학습한 모델입니다.",
  "HF_HUB_OFFLINE is set, {0}": "서버에 HF_HUB_OFFLINE이 설정되어 있어 내려받을 수 없습니다.",
  "the hub answers {0} for {1}. Check {2}":
    "Hugging Face에서 {1} 모델을 받을 수 없습니다({0}). 이름과 리비전을 확인하세요. 비공개 모델은 서버에 HF_TOKEN이 필요합니다.",

  // Corpora, models and jobs
  "There is no model named {0}.": "{0} 모델이 없습니다.",
  "There is no model named {0}. {1}": "{0} 모델이 없습니다. 모델 화면에서 가져오거나 학습하세요.",
  "There is no corpus named {0}.": "{0} 말뭉치가 없습니다.",
  "There is no schedule named {0}.": "{0} 예약이 없습니다.",
  "There is no job {0}.": "그런 작업이 없습니다.",
  "Corpus {0} is of kind {1}, not {2}.": "{0} 말뭉치는 종류가 {1}입니다. 다른 이름을 쓰세요.",
  "Corpus {0} has no examples.": "{0} 말뭉치에 예제가 없습니다.",
  "Corpus {0} has no examples to score.": "{0} 말뭉치에 채점할 예제가 없습니다.",
  "Model {0} is for {1}, not {2}.": "{0} 모델은 {1} 과제의 모델입니다. 다른 이름을 쓰세요.",
  "{0} is named by schedule {1}. {2}":
    "{1} 예약이 쓰고 있습니다. 먼저 그 예약을 고치거나 삭제하세요.",
  "{0} is needed by {1}. Cancel {2}": "진행 중인 작업이 쓰고 있습니다. 작업이 끝난 뒤에 하세요.",
  "Job {0} is training its model. {1}": "이 모델은 지금 학습 중입니다. 끝난 뒤에 하세요.",
  "Every example is held out for validation; {0}": "예제가 모두 검증용입니다. 예제를 더 올리세요.",
  "Every example that this job was to learn has been deleted.":
    "학습할 예제가 모두 삭제되었습니다.",
  "A classifier needs two labels or more to train on, {0}":
    "분류기를 학습하려면 레이블이 둘 이상 있어야 합니다.",
  "The corpus changed meanwhile. Score it again.": "그사이 말뭉치가 바뀌었습니다. 다시 채점하세요.",
  '"{0}" is not in the text': '"{0}": 글에 없는 말입니다.',
  "{0} new examples, of {1} needed": "새 예제가 {1}개 필요한데 {0}개입니다.",

  // The gate
  "no version was live": "서비스 중인 버전이 없었습니다.",
  "promote is always": "심사 없이 반영하도록 요청했습니다.",
  "promote is never": "반영하지 않도록 요청했습니다.",
  "the live version changed while it was scored": "채점하는 동안 서비스 버전이 바뀌었습니다.",
  "{0}. Schedules will leave out examples {1}": "{0} 예약 학습에서는 문제가 된 예제를 뺍니다.",
  "it keeps what version {0} knew, on {1} inputs, and is no worse on {2} new ones":
    "입력 {1}개에서 버전 {0}만큼 맞혔고, 새 입력 {2}개에서도 뒤지지 않았습니다.",
  "it keeps what version {0} knew, on {1} inputs": "입력 {1}개에서 버전 {0}만큼 맞혔습니다.",
  "the new examples contradict version {0} on {1}, and nothing {2}":
    "새 예제가 {1}에서 버전 {0}의 판단과 어긋납니다. 레이블이 틀렸으면 예제를 삭제하고, 맞으면 이 버전을 직접 반영하세요.",
  "the new examples contradict version {0}, and nothing {1}":
    "새 예제가 버전 {0}의 판단과 어긋납니다. 레이블이 틀렸으면 예제를 삭제하고, 맞으면 이 버전을 직접 반영하세요.",
  "it is worse on {0}: {1} against {2}, on {3} inputs. {4}":
    "{0} {3}개에서 점수가 {2}에서 {1}로 떨어졌습니다. 새 예제를 확인하고, 서비스 버전을 바탕 모델로 쓰세요.",
  "{0} and {1} more": "{0} 외 {1}개",
  "the probes of version {0}": "버전 {0}의 점검용 예제",
  "the validation corpus": "검증 말뭉치의 예제",
  "the held-out examples of version {0}": "버전 {0}의 검증용 예제",
  "the examples that version {0} was trained on": "버전 {0}의 학습 예제",
  "it loses {0}, which version {1} knew: {2} against {3} on {4}":
    "버전 {1}에서는 맞히던 것을 놓칩니다: {0} ({3} → {2}). 새 예제를 확인하고, 서비스 버전을 바탕 모델로 쓰세요.",
  "too little evidence: {0} inputs show what version {1} knew, and {2} are needed. {3}":
    "버전 {1}하고 견줄 입력이 {2}개 필요한데 {0}개뿐입니다. 검증 말뭉치를 주거나 이 버전을 직접 반영하세요.",
  "it is worse than version {0} on the new examples: {1} against {2}, on {3} inputs. {4}":
    "새 입력 {3}개에서 버전 {0}보다 못합니다({2} → {1}). 예제를 더 모으거나 확인하세요.",
};
