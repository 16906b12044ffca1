using System;
using UnityEngine.EventSystems;

namespace UnityEngine.UI
{
    [RequireComponent(typeof(RectTransform))]
    public abstract class Graphic : MonoBehaviour, StandIn.IOverlay
    {
        [SerializeField] Color m_Color = Color.white;
        [SerializeField] bool m_RaycastTarget = true;

        public Color color { get => m_Color; set => m_Color = value; }
        public bool raycastTarget { get => m_RaycastTarget; set => m_RaycastTarget = value; }
        public RectTransform rectTransform => (RectTransform)transform;

        Color StandIn.IOverlay.Tint => color;

        Rect StandIn.IOverlay.Area => isActiveAndEnabled && GetComponentInParent<Canvas>()
            ? new Rect((Vector2)transform.position + rectTransform.rect.position, rectTransform.rect.size)
            : Rect.zero;
    }

    public class Image : Graphic { }

    public class Selectable : MonoBehaviour
    {
        [SerializeField] bool m_Interactable = true;

        public bool interactable { get => m_Interactable; set => m_Interactable = value; }

        public virtual bool IsInteractable() => interactable;
    }

    public class Button : Selectable, IPointerClickHandler
    {
        public ButtonClickedEvent onClick { get; } = new();

        public virtual void OnPointerClick(PointerEventData eventData)
        {
            if (IsInteractable()) onClick.Invoke();
        }

        public class ButtonClickedEvent
        {
            Action listeners;

            public void AddListener(Action call) => listeners += call;

            public void Invoke() => listeners?.Invoke();
        }
    }
}
