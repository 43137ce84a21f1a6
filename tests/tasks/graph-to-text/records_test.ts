// JSON records, by the kind of fault that each once had.
import assert from "node:assert/strict";
import { rules } from "../../../core/tasks/graph-to-text/describe.ts";

const say = async (record, more = {}) => (await rules.predict([{ record, ...more }]))[0].text;

function test(name, cases) {
  Deno.test(name, async () => {
    const wrong = [];
    for (const [record, wanted, unwanted] of cases) {
      const text = await say(record);
      if (!wanted.test(text) || unwanted?.test(text)) wrong.push(text);
    }
    assert.deepEqual(wrong, []);
  });
}

test("a record is named by a class key, or told by what its fields show", [
  [{ dessert: "Plum tart", price: 6.5 }, /^Plum tart costs 6\.50/],
  [{ shipment: "K-17", carrier: "DHL" }, /shipment K-17/],
  [{ make: "Volvo", model: "V60", year: 2018, price: 9000 }, /^The 2018 Volvo V60 costs 9,000/],
  [{ hotel: "Elm Lodge", nights: 2, conf_no: "Q71" }, /^Booking Q71 is at Elm Lodge/],
  [{ customer: "Ann Roe", paid: false }, /customer is Ann Roe/, /Roe has not/],
  [{ 식당명: "달큰식당", 좌석수: 24 }, /^달큰식당의 좌석 ?수는 24석/],
]);

test("keys are written out, and give their units", [
  [{ name: "Kiln 2", maint_cnt: 3, warmup_min: 2, wait_min: 9 }, /wait.* 9 minutes/, /cnt|maint /],
  [{ name: "Leg 2", miles: 12 }, /12 miles/],
  [{ name: "가마", 예열시간_분: 40, 보증기간_개월: 6 }, /예열 시간은 40분.*6개월/],
  [{ name: "Kiln 2", glaze: "SATIN_WHITE", surcharge_cents: 123450 }, /satin white.*1,234\.50/],
  [{ name: "가마", 수선비: 125000, 사용횟수: 4 }, /125,000원.*사용 횟수는 4회/],
  [{ customer: "김민수", total: 1200 }, /1,200/, /원|₩/],
  [{ name: "가마", 수선비: 12.5 }, /12\.5/, /원/],
]);

test("a group's fields are its owner's", [
  [{ name: "Plot 9", water: { depth_cm: 4 }, readings: { wind_kmh: 7 } }, /water depth/, /reading/],
  [{ refund: { id: "R9" }, fee: 3 }, /refund R9/, /refund is/],
  [{ name: "가람빌", 가격: { 보증금: 500 } }, /가람빌의 보증금은/],
  [{ name: "Ann Roe", db: { token: "abc123" }, admin_password: "xyz", age: 30 }, /30/, /abc|xyz/],
]);

test("a verb is used only where it is true", [
  [{ pump_id: "P-2", due_date: "2020-03-01" }, /due date is/],
  [{ task_id: 4, completed_at: "2999-01-01" }, /completion date is/],
  [
    { order_id: 4, status: "canceled", canceled_at: "2020-03-01" },
    /^Order 4 was canceled on[^.]*\.$/,
  ],
  [{ name: "Quiz 3", skipped: 4 }, /number skipped is 4/],
  [{ name: "Gate 3", class: "B" }, /class is B/],
  [{ booking_id: "B1", adults: 2, infants: 1 }, /is for 2 adults and 1 infant/],
  [{ name: "Ann Roe", flight_risk: true }, /flight risk/, /flights|is a /],
  [{ name: "별빛관", 물품보관소: false }, /물품보관소가 없다/],
]);

Deno.test("a phrasing finds a field by its key inside a group", async () => {
  const phrasings = [{ predicate: "depth", template: "{subject} is flooded to {object}" }];
  const text = await say({ name: "Plot 9", water: { depth: 4 } }, { phrasings });
  assert.equal(text, "Plot 9 is flooded to 4.");
});

Deno.test("labels with brackets, and amounts with named units, are read whole", async () => {
  const triples = [["work period (start)", "1987"], ["area", "4860.5 square kilometre"], [
    "budget",
    "3000000 United States dollar",
  ]].map(([predicate, object]) => ({ subject: "Zed", predicate, object }));
  const [{ text }] = await rules.predict([{ triples }]);
  for (const part of [/ 1987(?! start)/, /4,860\.5 square kilometres/, /\$3,000,000/]) {
    assert.match(text, part);
  }
});

test("a class or an abbreviation needs evidence", [
  [{ bin: "B4", gross_kg: 310 }, /gross weight is 310 kg/, /pay/],
  [{ ticker: "QRX", limit_px: 12.4, filled_at: "2026-03-02" }, /limit price/, /pixel|prescription/],
  [{ name: "Banner", width_px: 728 }, /728 pixels/],
  [{ name: "Run 4", acc: 0.93 }, /acc is 0\.93/],
  [{ bistro: "Ash", party_size: 2, name: "Kai Orr", reserved_for: "2031-02-01" }, /^This booking/],
]);

test("what is done to a deal is not done to its person", [
  [{ name: "Nia Holt", cancelled: true }, /marked as cancelled/],
  [{ donor: "Al Wu", blood_type: "O+", donated: "2026-11-02" }, /Wu donated on/],
  [{ employee: "Zed Kay", completed: "2026-10-02" }, /completion date/, /was completed/],
]);

test("a key takes the sense that its record shows", [
  [{ sleeper: "Night Owl", coach: "F", fare: 80 }, /coach is F/, /coached/],
  [{ ferry: "Isle Star", from: "Oban", to: "Mull" }, /origin is Oban.*destination is Mull/],
  [{ name: "Lint", checks: { passed: 12 } }, /checks passed is 12/, /status/],
  [{ crop: "딸기", yield_kg: 420 }, /수확량은 420kg/],
  [{ name: "가람펀드", ticker: "GRM", yield_pct: 4 }, /수익률은 4%/],
  [{ name: "가마", zorbing: true }, /“zorbing” 표시/],
]);

test("a list of small objects is one sentence", [
  [
    { report_id: "R-2", costs: [{ type: "taxi", amount: 31 }, { type: "lunch", amount: 12 }] },
    /taxi \(31\) and lunch \(12\)/,
    /first/,
  ],
  [
    { 발주번호: "P-3", 품목: [{ 품명: "당근", 수량: "5kg" }, { 품명: "호박", 수량: 3 }] },
    /당근 5kg.*호박 3개/,
    /kg개/,
  ],
]);

test("a start and its end are one span", [
  [
    { booking_id: "B3", check_in: "2011-05-01", check_out: "2011-05-04" },
    /stay ran from May 1, 2011/,
  ],
  [{ job_id: 7, visit_window: "2031-05-01 08:00-12:00" }, /8:00 AM to 12:00 PM/, /UTC/],
  [
    { booking_id: "B4", check_in: "2031-05-01", check_out: "2031-05-04" },
    /from May 1, 2031 to May 4/,
  ],
  [
    { job_id: 7, window: { from: "2031-05-01T09:00", to: "2031-05-01T11:30" } },
    /from May 1, 2031 at 9:00 AM to 11:30 AM/,
  ],
  [
    { 계약번호: "C-1", 임대기간: { 시작: "2031-05-01", 종료: "2032-04-30" } },
    /1일부터 2032년 4월 30일까지/,
  ],
]);

test("a constant becomes words, a clause is quoted, and a code stays", [
  [{ order_id: 5, pay_method: "BankTransfer" }, /bank transfer/],
  [{ order_id: 5, coupon_code: "SPRING_SALE" }, /SPRING_SALE/],
  [{ ticket_id: 5, subject: "Cannot open the shared drive" }, /“Cannot open the shared drive”/],
  [{ 접수번호: "T-5", 제목: "화면이 꺼집니다" }, /[“‘]화면이 꺼집니다[”’]/],
  [{ 차량번호: "12가3456", 침수이력: "없음" }, /침수 ?이력은 없다/],
]);

test("digits are an amount only where the key says so", [
  [{ order_id: 5, buyer: "한지우", item: "찻잔", total: 27000 }, /27,000원/],
  [{ order_id: 5, buyer: "한지우", item: "찻잔", total: 27000, currency: "JPY" }, /27,000엔/],
  [{ order_id: 5, buyer: "한지우", item: "찻잔", total: 270.5 }, /270\.50/, /원/],
  [
    { id: "ch_1", object: "charge", amount: 1250, currency: "usd", card_last4: "4417" },
    /\$12\.50.*4417/,
  ],
  [{ bill_no: "B1", bill_month: 203105, stop_dt: "20310620" }, /May 2031.*June 20, 2031/],
  [
    { order_id: 5, shipped: "05/21/2031", paid: "05/06/2031" },
    /May 21, 2031.*05\/06\/2031|05\/06\/2031.*May 21/,
  ],
  [{ track_name: "Tide", duration_ms: 185000 }, /3 minutes 5 seconds/],
  [{ student: "Ann Lee", days_absent: 4 }, /number of days absent is 4/],
]);

const page = (type, fields) => ({ "@context": "https://schema.org", "@type": type, ...fields });

test("a page's markup is not told", [
  [
    page("Product", {
      name: "Oru Desk Lamp",
      brand: { "@type": "Brand", name: "Oru" },
      offers: { "@type": "Offer", price: 30, priceCurrency: "USD", priceValidUntil: "2031-01-31" },
    }),
    /^Oru Desk Lamp costs \$30, and its price is valid until/,
    /offer|brand/,
  ],
  [
    page("Dentist", { name: "Elm Dental", paymentAccepted: "Cash, Credit Card" }),
    /clinic.* cash and credit card/,
  ],
  [
    page("Order", {
      orderNumber: "9",
      acceptedOffer: {
        "@type": "Offer",
        itemOffered: { "@type": "Product", name: "Brass Hook" },
        price: 4,
        priceCurrency: "EUR",
        eligibleQuantity: { "@type": "QuantitativeValue", value: 3 },
      },
    }),
    /contains 3 × Brass Hook at €4\.$/,
  ],
]);
