/**
 * Common properties in both languages, so that a predicate in either can be worded in the other.
 * Each entry is the English spellings, then the Korean ones; the first of each is the usual one.
 */
const ENTRIES = `
address=주소; affiliation=소속; age=나이,연령; allergy=알레르기; alma mater,schools attended=출신 학교,모교;
alternate names,alternative name,alias=다른 이름,별칭; amount=금액; architect=건축가; area=면적;
artist=아티스트; assignee=담당자; author=저자; award=수상 내역,수상; balance=잔액; band member=구성원;
battery=배터리; battle=참전 전투,전투; birth date,date of birth=생년월일,출생일,생일;
birth place,place of birth=출생지; blood type=혈액형; brand=브랜드; budget=예산; capacity=용량; capital=수도;
carrier=배송사,택배사; category=분류,카테고리; ceo=최고경영자,대표이사; channel=채널; child,children=자녀,자식;
city=도시; club=구단; code=코드; colleague,colleagues=동료; color,colour=색상,색; commander=지휘관;
company=회사; composer=작곡가; cost=비용; count=개수; country=국가,나라; creator=창작자; currency=통화;
customer=고객; date=날짜; death date,date of death=사망일; death place,place of death=사망지;
deadline=마감일; delivery=배송; department=부서; depth=깊이; description=설명; destination=목적지;
developer=개발사,개발자; diagnosis=진단명,진단; director=감독; discount=할인; doctor=의사; dosage,dose=복용량;
due date=기한; duration=소요 시간; dynasty=왕조; education=학력; elevation=고도; email=이메일; employee=직원;
employer,employee of=직장; end=종료; era=시대; ethnic group=민족; family=과; father=아버지; fee=요금;
firmware=펌웨어; floor=층; founder=설립자,창립자; founding date=설립일; genre=장르; ground=홈구장;
headquarter,headquarters,place of headquarters=본사,본부; height=높이; hobby=취미; hometown=고향;
hospital=병원; id=ID; industry=업종,산업; ingredient=재료; instrument=악기; key person=주요 인물;
language=언어; language family=어족; largest city=가장 큰 도시,최대 도시; leader=지도자,리더;
leader name=지도자; league=리그; length=길이; level=등급; location=위치,소재지; manager=관리자;
manufacturer=제조사; material=소재,재질; mayor=시장; member,members=회원; method=방법; model=모델; mother=어머니;
name=이름; nationality=국적; nickname=별명; notable work=대표작; number=번호; number of employees=직원 수;
occupation,job,profession=직업; office=사무실; official language=공용어; operator=운영사; order=주문;
origin=출신; owner=소유자; parent,parents=부모; parent company=모기업; parent organisation=상위 조직;
party=소속 정당,정당; patient=환자; payment=결제; period=기간; phone=전화; phone number=전화번호; phylum=문;
place=장소; population=인구; position=직위,직함; predecessor=전임자; president=대통령; previous work=전작;
price=가격; prime minister=총리; priority=우선순위; producer=제작자; product=제품; publisher=발행사,출판사;
quantity=수량; rating=평점; record label=음반사; region=지역; relative,other family=친척;
release date=출시일; religion=종교; residence,place of residence=거주지; resting place=안장지; result=결과;
revenue=매출; role=역할; room=호실; salary=급여; serial number=일련번호; serving railway line=철도 노선;
sibling,siblings=형제자매; size=크기; skill=기술; specialty=전문 분야; speed=속도; spouse=배우자; starring=주연;
start=시작; state=주; status=상태; stock=재고; subsequent work=후속작; subsidiary=자회사;
successor=후임자,계승자; supervisor=상사; supplier=공급업체; symptom=증상; team=팀; temperature=온도;
tenant=입주자; time=시간; title=직함; total=합계; tracking number=운송장 번호; type=종류,유형; version=버전;
vice president=부통령; voltage=전압; warehouse=창고; warranty=보증; website=웹사이트; weight=무게;
width=너비; writer=작가; year=연도;
acquired by=에 인수되었다; admitted to=에 입원했다; allergic to=에 알레르기가 있다; approved by=의 승인을 받았다;
assigned to=에 배정되어 있다; based in=에 기반을 두고 있다; belongs to=에 속한다; born in=에서 태어났다;
compatible with=과 호환된다; connected to=에 연결되어 있다; contains=을 포함한다; costs=이다;
created by=이 만들었다; delivered to=으로 배송되었다; depends on=에 의존한다; developed by=이 개발했다;
diagnosed with=진단을 받았다; died in=에서 사망했다; dissolved=에 해체되었다; founded=에 설립되었다;
founded by=이 설립했다; influenced=에 영향을 주었다; influenced by=의 영향을 받았다;
installed in=에 설치되어 있다; is part of,part of,is part of military conflict=의 일부이다;
known for=으로 알려져 있다; knows=을 안다; lives in=에 산다; located in,located in area=에 위치한다;
made by,manufactured by=이 만들었다; made of=으로 만들어졌다; managed by=이 관리한다; manages=을 관리한다;
married to=과 결혼했다; member of=에 소속되어 있다; operated by=이 운영한다; ordered by=이 주문했다;
owned by=이 소유하고 있다; owns=을 소유하고 있다; part,has part=을 포함한다; population place=에 분포한다;
prescribed by=이 처방했다; produces=을 생산한다; related,related to=과 관련이 있다; reports to=에게 보고한다;
requires=을 필요로 한다; sells=을 판매한다; ships from=에서 발송된다; ships to=으로 배송된다;
speaks=을 구사한다; spoken in=에서 쓰인다; stored in=에 보관되어 있다; supplies=을 공급한다; supports=을 지원한다;
treated by=의 치료를 받는다; treats=을 치료한다; uses=을 사용한다; works at,works for,works in=에서 일한다;
written by=이 썼다`;

const rows = ENTRIES.split(";").map((entry) => entry.trim().split("=").map((s) => s.split(",")));
const KOREAN = new Map(rows.flatMap(([english, korean]) => english.map((key) => [key, korean])));
// One syllable means too many things to translate, and the first entry for a word wins.
const ENGLISH = new Map(
  rows.toReversed().flatMap(([[key], korean]) =>
    korean.filter((word) => word.length > 1).map((word) => [word.replace(/ /g, ""), key])
  ),
);

/** The Korean spellings of an English key. A verb is written with the object's particle first. */
export function inKorean(key: string): string[] {
  return KOREAN.get(key) ?? [];
}

/** Translates a Korean predicate whole, or a compound noun word by word. */
export function inEnglish(words: string[]): string | undefined {
  const whole = ENGLISH.get(words.join("").replace(/^~/, ""));
  const parts = words.map((word) => word.endsWith("다") ? undefined : ENGLISH.get(word));
  return whole ?? (parts.every(Boolean) ? parts.join(" ") : undefined);
}
